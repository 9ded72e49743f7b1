#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/output.h"
#include "driver/revisions/repository.h"
#include "model/model.h"
#include "project/settings.h"

namespace ivarfit::cli {

/// What `diff` compares: two inputs, two git revisions, or one of each.
class DiffSides {
 public:
  struct Side {
    /// For a heading.
    std::string title;
    std::vector<std::string> paths;
    /// Absent for what is on disk.
    std::optional<driver::Revision> revision;
  };

  /// `words` came before any `--`, and `paths` after it. An existing path wins over a revision.
  DiffSides(std::vector<std::string> words, std::vector<std::string> paths);

  [[nodiscard]] const Side& before() const { return before_; }
  [[nodiscard]] const Side& after() const { return after_; }
  /// Of both sides, the newer first.
  [[nodiscard]] std::vector<std::string> paths() const;

  /// Reads the older and the newer, and tells the user of their notes and problems.
  [[nodiscard]] std::pair<Report, Report> read(const InputOptions& flags, Settings settings,
                                               const OutputOptions& output) const;

 private:
  const driver::Repository& repository_for(const std::string& word);
  Side revision_side(const std::string& word);
  void take_revisions(std::vector<std::string>& words);
  void limit_to(std::vector<std::string> paths);

  std::optional<driver::Repository> repository_;
  Side before_;
  Side after_{"the working tree"};
};

}  // namespace ivarfit::cli
