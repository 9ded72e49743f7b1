#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fix/planner.h"
#include "fix/replace_files.h"
#include "fix/request.h"
#include "fix/safety/fix_checks.h"

namespace ivarfit::fix {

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
  [[nodiscard]] const FileEdits& edits() const { return texts_.edits(); }
  [[nodiscard]] const std::vector<Declined>& declined() const { return declined_; }

 private:
  /// Returns whether anything changed.
  bool run_round();
  /// Keeps the fixes if the source then reads as promised; otherwise returns the fault.
  std::optional<std::string> try_fixes(std::span<const Fix* const> fixes);

  const Report& original_;
  FixRequest request_;
  std::vector<TypeKey> chosen_;
  std::optional<Report> edited_;
  Texts texts_;
  Planner planner_;
  /// Of the last round, in which nothing changed.
  std::vector<Declined> declined_;
};

}  // namespace ivarfit::fix
