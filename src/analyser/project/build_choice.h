#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/target.h"

namespace ivarfit {

/// Which of a project's builds to read.
struct BuildChoice {
  /// Empty for Release, or for the nearest that a project has.
  std::string configuration;
  /// Empty for all.
  std::vector<std::string> targets;
  /// The report's, where something else than the user or the projects settles it, such as a binary.
  std::optional<Platform> platform;
};

}  // namespace ivarfit
