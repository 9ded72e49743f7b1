#include "project/targets/discovery.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "project/folders.h"
#include "project/manifest/package.h"
#include "project/manifest/podspec.h"
#include "project/source_files.h"
#include "project/xcode/xcode_project.h"
#include "support/files.h"
#include "support/paths.h"

namespace ivarfit::project {
namespace {

class ProjectSearch {
 public:
  /// Returns whether the folder lies in a repository.
  bool climb(const std::filesystem::path& folder) {
    if (const auto known = in_repository_.find(folder); known != in_repository_.end()) return known->second;
    if (is_common_ground(folder) || !folder.is_absolute()) return false;
    bool is_root = false;
    for (const std::filesystem::path& entry : entries_of(folder)) {
      is_root |= entry.filename() == ".git" || entry.filename() == "package.json";
      if (project_kind(entry.native())) {
        found_.above.push_back(entry);
      } else if (!entry.has_extension() && !entry.filename().native().starts_with('.')) {
        neighbours_.push_back(entry);
      }
    }
    return in_repository_[folder] = is_root || climb(folder.parent_path());
  }

  /// Outside a repository, a folder beside the inputs may be anybody's.
  NearbyProjects finish(const std::filesystem::path& inputs) && {
    for (const std::filesystem::path& folder : neighbours_) {
      if (in_repository_.contains(folder) ||
          !(in_repository_[folder.parent_path()] || lies_in(folder, inputs)))
        continue;
      for (const std::filesystem::path& entry : entries_of(folder)) {
        if (entry.extension() == ".xcodeproj") found_.beside.push_back(entry);
      }
    }
    for (std::vector<std::string>* paths : {&found_.above, &found_.beside})
      std::ranges::sort(*paths, {},
                        [](std::string_view path) { return std::pair(project_kind(path), path); });
    return std::move(found_);
  }

 private:
  std::map<std::string, bool> in_repository_;
  std::vector<std::filesystem::path> neighbours_;
  NearbyProjects found_;
};

}  // namespace

NearbyProjects find_projects(std::span<const std::string> files) {
  if (files.empty()) return {};
  ProjectSearch search;
  for (const std::string& file : files) search.climb(llvm::sys::path::parent_path(file).str());
  const auto [first, last] = std::ranges::minmax_element(files);
  std::filesystem::path shared = std::filesystem::path(*first).parent_path();
  while (shared.has_relative_path() && !lies_in(*last, shared)) shared = shared.parent_path();
  return std::move(search).finish(shared);
}

std::optional<unsigned> project_kind(std::string_view path) {
  const llvm::StringRef name = llvm::sys::path::filename(path);
  if (name.starts_with(".")) return std::nullopt;
  if (name.ends_with(".xcodeproj")) return 0;
  if (name == "Package.swift") return 1;
  if (name.ends_with(".podspec") || name.ends_with(".podspec.json")) return 2;
  return std::nullopt;
}

ProjectFile read_project(const std::string& path, std::string_view configuration, const ReadFile& read) {
  const bool is_xcode = path.ends_with(".xcodeproj");
  const std::optional<std::string> text = read(is_xcode ? path + "/project.pbxproj" : path);
  if (!text) throw Error("{}", is_xcode ? "it has no project.pbxproj" : "it is no file");
  if (is_xcode) return read_xcode_project(*text, path, configuration, read);
  return path.ends_with(".swift") ? read_package(*text, path, configuration)
                                  : read_podspec(*text, path, configuration);
}

std::optional<std::string> read_project_text(const std::string& path) {
  if (!llvm::sys::fs::is_regular_file(path)) return std::nullopt;
  return path.ends_with(".pbxproj") ? read_text(path, largest_xcode_project, "an Xcode project")
                                    : read_text(path, largest_manifest, "a project's file of settings");
}

}  // namespace ivarfit::project
