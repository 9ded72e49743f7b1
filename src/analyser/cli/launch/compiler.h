#pragma once

#include <string>
#include <vector>

namespace ivarfit::cli {

/// Clang, set up for the object runtime, with the user's arguments. Throws if either is not installed.
std::vector<std::string> compiler_command(const std::vector<std::string>& arguments);

}  // namespace ivarfit::cli
