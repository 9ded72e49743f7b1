#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string_view>

namespace ivarfit {

/// How many leading folders two paths share: the best sign that two files belong to one build target.
inline std::size_t shared_folders(std::string_view one, std::string_view other) {
  const auto common_end = std::ranges::mismatch(one, other).in1;
  return static_cast<std::size_t>(std::count(one.begin(), common_end, '/'));
}

/// An asset catalog often has most of a project's folders, and never any code.
inline bool holds_only_assets(std::string_view folder) { return folder.ends_with(".xcassets"); }

/// Whether `path` is `folder` or below it, by their names alone.
inline bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace ivarfit
