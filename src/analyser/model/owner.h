#pragma once

#include <cstdint>
#include <string>

#include "model/target.h"
#include "support/atom.h"

// The parts of an app: its modules, and the build targets that make them.
namespace ivarfit {

/// Where a type belongs. What is empty is not known.
struct Owner {
  Atom module;
  /// As its project file names it.
  Atom target;
  bool is_test = false;
};

/// A target whose build settings a report used.
struct UsedTarget {
  /// The .xcodeproj, Package.swift or podspec.
  std::string project;
  std::string name;
  std::string configuration;
  Platform platform = Platform::ios;
  /// Empty if the project does not say.
  std::string deployment_target;
  std::uint64_t files = 0;
};

}  // namespace ivarfit
