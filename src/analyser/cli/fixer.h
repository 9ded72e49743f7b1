#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "advice/advise.h"
#include "cli/analysis.h"
#include "cli/replace_files.h"
#include "cli/surroundings.h"
#include "fix/safety/fix_checks.h"
#include "report/text/fixes.h"

namespace ivarfit::cli {

/// Works out the edits of `advise --patch` and `--fix`, and touches no file.
///
/// It goes in rounds: reorder types that do not affect each other, read the edited text again, keep it only
/// if every promise holds, and ask for advice anew. It ends when there is none, so a second run has nothing
/// to do.
class Fixer {
 public:
  Fixer(const AnalysisOptions& call, const Analysis& analysis, const report::Selection& types, bool all);

  /// The source as it reads with edits() made.
  [[nodiscard]] const Report& result() const { return edited_ ? *edited_ : analysis_.report(); }
  /// The chosen types, in result().
  [[nodiscard]] report::Selection types() const;
  [[nodiscard]] const FileEdits& edits() const { return edits_; }
  [[nodiscard]] const std::vector<report::Declined>& declined() const { return declined_; }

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

  const AnalysisOptions& call_;
  const Analysis& analysis_;
  bool all_;
  std::vector<fix::TypeKey> chosen_;
  std::optional<Report> edited_;
  FileEdits edits_;
  /// Of the last round, in which nothing changed.
  std::vector<report::Declined> declined_;
  Surroundings surroundings_;
};

}  // namespace ivarfit::cli
