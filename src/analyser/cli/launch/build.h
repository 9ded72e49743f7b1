#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ivarfit::cli {

/// Builds `program` from Clang's arguments, and returns Clang's exit status. If the sources do not build as
/// they stand, it supplies what a post leaves out, says so, and tries again. Its files go beside `program`.
/// `input` is the source that "-" stands for.
int build_program(const std::vector<std::string>& arguments, const std::string& input,
                  const std::filesystem::path& program);

/// What to do about a program that cannot run.
std::string pointer_to_show(std::string_view file);

}  // namespace ivarfit::cli
