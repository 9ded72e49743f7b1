#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "project/targets/node.h"

namespace ivarfit::project {

/// What a Package.swift says, short of running it.
struct SwiftCalls {
  /// Each call of `Package`, or of a function that makes a target, a library or a compiler's flag, wherever
  /// it stands. An argument is unknown unless it is made of literals and constants.
  std::vector<Node> calls;
  /// The names that follow a dot. `cSettings` among them shows that a target may be changed later.
  std::set<std::string> members;
};

SwiftCalls read_swift_calls(std::string_view text);

}  // namespace ivarfit::project
