#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ivarfit::cli {

/// Where the runtime's configuration and other files are. Throws if it is not installed.
std::filesystem::path runtime_folder();

/// Clang, set up for the object runtime, with the user's arguments. Throws if either is not installed.
std::vector<std::string> compiler_command(const std::vector<std::string>& arguments);

}  // namespace ivarfit::cli
