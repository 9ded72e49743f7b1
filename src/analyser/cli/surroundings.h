#pragma once

#include <optional>

#include "advice/suggestion.h"
#include "cli/analysis.h"
#include "fix/safety/neighbourhood.h"

namespace ivarfit::cli {

/// The rest of the project, which a reordering can reach though it was never an input.
class Surroundings {
 public:
  explicit Surroundings(const AnalysisOptions& call) : call_(call) {}

  /// Throws, with the reason, if code outside `report` could break or grow.
  void check(const advice::Suggestion& suggestion, const Report& report);

 private:
  void check_users(const Type& record);
  void check_subclasses(const Type& type, const Report& report);
  /// Read when it is first needed, which for most classes is never.
  const fix::Neighbourhood& neighbourhood() {
    return neighbourhood_ ? *neighbourhood_ : neighbourhood_.emplace(call_.paths);
  }

  const AnalysisOptions& call_;
  std::optional<fix::Neighbourhood> neighbourhood_;
};

}  // namespace ivarfit::cli
