#pragma once

#include <filesystem>
#include <vector>

namespace ivarfit {

/// Sorted. Empty if it cannot be read.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

/// Whether it is one that holds many unrelated projects, such as the home folder.
bool is_common_ground(const std::filesystem::path& folder);

}  // namespace ivarfit
