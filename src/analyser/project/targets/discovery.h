#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "project/targets/project_file.h"

namespace ivarfit::project {

/// Paths of project files. Within each list, Xcode projects come first, then packages, then podspecs.
struct NearbyProjects {
  /// In the folders above the source files, up to the repository's root.
  std::vector<std::string> above;
  /// Xcode projects one folder down from those, such as Xcode/App.xcodeproj beside Sources/.
  std::vector<std::string> beside;
};

NearbyProjects find_projects(std::span<const std::string> files);

/// 0 for an Xcode project, 1 for a package and 2 for a podspec. Nothing for any other name.
std::optional<unsigned> project_kind(std::string_view path);

/// Throws if it cannot be followed.
ProjectFile read_project(const std::string& path, std::string_view configuration, const ReadFile& read);

/// A ReadFile for the disk.
std::optional<std::string> read_project_text(const std::string& path);

}  // namespace ivarfit::project
