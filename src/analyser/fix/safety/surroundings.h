#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "advice/suggestion.h"
#include "fix/safety/neighbourhood.h"

namespace ivarfit::fix {

/// The rest of the project, which a reordering can reach though it was never an input.
class Surroundings {
 public:
  /// `named_types` are those that the user asked for with --type.
  Surroundings(std::vector<std::string> paths, std::vector<std::string> named_types)
      : paths_(std::move(paths)), named_types_(std::move(named_types)) {}

  /// Throws, with the reason, if code outside `report` could break or grow.
  void check(const advice::Suggestion& suggestion, const Report& report);

 private:
  void check_users(const Type& record);
  void check_subclasses(const Type& type, const Report& report);
  /// Read when it is first needed, which for most classes is never.
  const Neighbourhood& neighbourhood() {
    return neighbourhood_ ? *neighbourhood_ : neighbourhood_.emplace(paths_);
  }

  std::vector<std::string> paths_;
  std::vector<std::string> named_types_;
  std::optional<Neighbourhood> neighbourhood_;
};

}  // namespace ivarfit::fix
