#include "project/targets/usage.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/codes.h"
#include "project/source_files.h"
#include "support/wording.h"

namespace ivarfit::project {
namespace {

std::string series_of_paths(const std::set<std::string>& paths) {
  std::vector<std::string> shown;
  std::ranges::transform(paths, std::back_inserter(shown), display_path);
  return series_of(std::move(shown), 3);
}

}  // namespace

void Usage::add_file(const std::string& path, const ProjectFile& project, const BuildTarget& target,
                     const FileBuild& build) {
  const auto [entry, is_new] = targets_.try_emplace({project.path, target.name, build.platform});
  if (is_new) {
    const llvm::VersionTuple& oldest = build.c_family.deployment_target;
    entry->second = {display_path(project.path), target.name, target.configuration, build.platform,
                     oldest.empty() ? "" : oldest.getAsString()};
  }
  ++entry->second.files;
  if (path.ends_with(".swift") ? build.swift.lists_every_condition : build.c_family.lists_every_macro) return;
  bool lacks_files = false;
  for (const auto& layer : target.settings) {
    missing_files_.insert(layer->missing_files.begin(), layer->missing_files.end());
    lacks_files |= !layer->missing_files.empty();
  }
  if (!lacks_files) computing_projects_.insert(project.path);
}

void Usage::add_failure(const std::string& project, std::string_view reason) {
  const std::string path = display_path(project);
  failures_.try_emplace(path, Remark{codes::project_not_followed,
                                     fmt::format("{} was not followed: {}", path, reason),
                                     {path},
                                     std::string(reason)});
}

std::vector<UsedTarget> Usage::targets() const {
  std::vector<UsedTarget> targets;
  targets.reserve(targets_.size());
  for (const auto& [key, target] : targets_) targets.push_back(target);
  std::ranges::stable_sort(targets, std::greater(), &UsedTarget::files);
  return targets;
}

std::vector<Remark> Usage::notes(Target machine, bool was_inferred) const {
  std::vector<Remark> notes;
  if (was_inferred) {
    notes.push_back(
        {codes::project_platform,
         fmt::format("most files are built for {}; --platform chooses another", machine.description())});
  }
  std::map<Platform, std::uint64_t> strays;
  for (const auto& [key, target] : targets_) {
    if (target.platform != machine.platform) strays[target.platform] += target.files;
  }
  for (const auto& [platform, count] : strays) {
    notes.push_back({codes::project_platform,
                     fmt::format("{} not built for {}, so read for {}; block sizes are still those of {}",
                                 count_of(count, "file is", "files are"), name_of(machine.platform),
                                 name_of(platform), name_of(machine.platform))});
  }
  if (!missing_files_.empty()) {
    const bool of_pods = missing_files_.begin()->find("/Pods") != std::string::npos;
    notes.push_back({codes::project_incomplete,
                     fmt::format("macros stay in doubt without {}{}", series_of_paths(missing_files_),
                                 of_pods ? "; run `pod install` first" : "")});
  }
  if (!computing_projects_.empty()) {
    notes.push_back(
        {codes::project_incomplete, fmt::format("macros stay in doubt where flags are computed, in {}",
                                                series_of_paths(computing_projects_))});
  }
  for (const auto& [path, failure] : failures_) notes.push_back(failure);
  return notes;
}

}  // namespace ivarfit::project
