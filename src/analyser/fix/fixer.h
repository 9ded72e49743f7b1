#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "advice/advise.h"
#include "fix/replace_files.h"
#include "fix/safety/fix_checks.h"
#include "fix/safety/surroundings.h"
#include "project/options.h"

namespace ivarfit::fix {

struct Declined {
  const Type* type = nullptr;
  std::string reason;
};

struct FixRequest {
  /// The inputs, from which the rest of the project is found.
  std::vector<std::string> paths;
  /// The types that the user asked for with --type.
  std::vector<std::string> named_types;
  /// Also make changes that save bytes without dropping a bucket.
  bool all = false;
  /// Reads the inputs once more, with these texts in place of their files'. Throws if it cannot.
  std::function<Report(EditedFiles)> read_again;
};

/// Works out the edits of `advise --patch` and `--fix`, and touches no file.
///
/// It goes in rounds: reorder types that do not affect each other, read the edited text again, keep it only
/// if every promise holds, and ask for advice anew. It ends when there is none, so a second run has nothing
/// to do.
class Fixer {
 public:
  Fixer(const Report& report, const std::vector<const Type*>& types, FixRequest request);

  /// The source as it reads with edits() made.
  [[nodiscard]] const Report& result() const { return edited_ ? *edited_ : original_; }
  /// The chosen types, in result().
  [[nodiscard]] std::vector<const Type*> types() const;
  [[nodiscard]] const FileEdits& edits() const { return edits_; }
  [[nodiscard]] const std::vector<Declined>& declined() const { return declined_; }

 private:
  /// One stretch of a file's text, and what replaces it.
  struct Splice {
    std::string path;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
  };

  struct Fix {
    const advice::Suggestion* suggestion;
    std::vector<Splice> splices;
  };

  /// Returns whether anything changed.
  bool run_round();
  std::vector<Fix> plan(const advice::Advice& advice);
  std::vector<Splice> splices_for(const advice::Suggestion& suggestion);
  const std::string& text_of(const std::string& path);
  /// Keeps the fixes if the source then reads as promised; otherwise returns the fault.
  std::optional<std::string> try_fixes(std::span<const Fix> fixes);

  const Report& original_;
  FixRequest request_;
  std::vector<TypeKey> chosen_;
  std::optional<Report> edited_;
  FileEdits edits_;
  /// Of the last round, in which nothing changed.
  std::vector<Declined> declined_;
  Surroundings surroundings_;
};

}  // namespace ivarfit::fix
