#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/diagnostic.h"
#include "model/owner.h"
#include "project/build_choice.h"
#include "project/targets/file_build.h"

namespace ivarfit::project {

/// Which target builds each file, and how, by the project files in the folders above it.
struct BuildMap {
  /// For the report: the one that was asked for, or else the one that the projects suggest.
  Platform platform = Platform::ios;
  /// By real path. A file outside every target is absent.
  std::unordered_map<std::string, std::shared_ptr<const FileBuild>> files;
  /// The files of targets that were not chosen, and that no chosen one depends on.
  std::set<std::string> unneeded_files;
  std::vector<UsedTarget> used;
  std::vector<Remark> notes;

  [[nodiscard]] const FileBuild* find(const std::string& path) const {
    const auto found = files.find(path);
    return found == files.end() ? nullptr : found->second.get();
  }
};

/// `files` are real paths. Throws only if `choice` names a target or a configuration that no project has.
BuildMap map_builds(std::span<const std::string> files, const BuildChoice& choice, TargetRequest request);

}  // namespace ivarfit::project
