#include "project/targets/build_map.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

#include "project/source_files.h"
#include "project/targets/discovery.h"
#include "project/targets/membership.h"
#include "project/targets/usage.h"
#include "support/wording.h"

// A checkout may hold many projects, and several targets may build one file. A report has one layout for
// each type, so each file is given to one target, and the report is for one platform.
namespace ivarfit::project {
namespace {

[[noreturn]] void refuse_choice(std::string_view what, const std::string& name,
                                const std::set<std::string>& known) {
  if (known.empty()) throw Error("--{} {}: no project file was found above the inputs", what, name);
  const std::vector<std::string> names(known.begin(), known.end());
  if (const auto meant = likely_meant(name, names))
    throw Error("no {} is named '{}'; did you mean '{}'?", what, name, *meant);
  throw Error("no {} is named '{}'; the projects have {}", what, name, series_of(names, 20));
}

class BuildMapper {
 public:
  BuildMapper(std::span<const std::string> files, const BuildChoice& choice, TargetRequest request)
      : files_(files), choice_(choice), request_(request) {}

  BuildMap map() && {
    const NearbyProjects nearby = find_projects(files_);
    load(nearby.above, true);
    if (!nearby.beside.empty() &&
        (!choice_.targets.empty() || std::ranges::any_of(files_, [this](const std::string& file) {
          return !is_header(file) && !builders_.contains(file);
        })))
      load(nearby.beside, false);
    check_choice();
    find_needed_targets();
    follows_projects_ = !request_.platform && request_.with_defaults().word_size() == 8;
    const std::optional<Platform> inferred =
        follows_projects_ && !choice_.platform ? commonest_platform() : std::nullopt;
    if (!request_.platform) request_.platform = inferred ? inferred : choice_.platform;
    machine_ = request_.with_defaults();
    result_.platform = machine_.platform;
    for (const std::string& file : files_) {
      if (!is_header(file)) assign(file);
    }
    assign_headers();
    result_.used = usage_.targets();
    result_.notes = usage_.notes(machine_, inferred.has_value());
    return std::move(result_);
  }

 private:
  void load(const std::vector<std::string>& paths, bool note_failures) {
    const std::string configuration = choice_.configuration.empty() ? "Release" : choice_.configuration;
    for (const std::string& path : paths) {
      const auto failure =
          failure_of([&] { projects_.push_back(read_project(path, configuration, read_project_text)); });
      if (failure && note_failures) usage_.add_failure(path, *failure);
      if (failure) continue;
      membership_.add(projects_.back());
      for (const BuildTarget& target : projects_.back().targets) {
        by_name_.emplace(target.name, &target);
        for (const std::string& product : target.products) by_name_.emplace(product, &target);
      }
    }
    for (const std::string& file : files_) {
      if (std::vector<Builder> found = membership_.builders_of(file); !found.empty())
        builders_[file] = std::move(found);
    }
  }

  void check_choice() const {
    std::set<std::string> targets;
    std::set<std::string> configurations;
    for (const ProjectFile& project : projects_) {
      for (const BuildTarget& target : project.targets) targets.insert(target.name);
      configurations.insert(project.configurations.begin(), project.configurations.end());
      if (project.configurations.empty()) configurations.insert({"Debug", "Release"});
    }
    for (const std::string& name : choice_.targets) {
      if (!targets.contains(name)) refuse_choice("target", name, targets);
    }
    if (!choice_.configuration.empty() && !configurations.contains(choice_.configuration))
      refuse_choice("configuration", choice_.configuration, configurations);
  }

  void find_needed_targets() {
    std::set<std::string> seen;
    for (std::vector<std::string> waiting = choice_.targets; !waiting.empty();) {
      const std::string name = std::move(waiting.back());
      waiting.pop_back();
      if (!seen.insert(name).second) continue;
      for (const auto& [key, target] : llvm::make_range(by_name_.equal_range(name))) {
        needed_.insert(target);
        waiting.insert(waiting.end(), target->dependencies.begin(), target->dependencies.end());
      }
    }
  }

  [[nodiscard]] bool is_chosen(const BuildTarget& target) const {
    return choice_.targets.empty() || llvm::is_contained(choice_.targets, target.name);
  }

  /// Nothing unless it has more than twice the files of iOS.
  [[nodiscard]] std::optional<Platform> commonest_platform() const {
    std::map<Platform, std::size_t> votes{{Platform::ios, 0}};
    for (const auto& [file, builders] : builders_) {
      std::set<Platform> platforms;
      for (const Builder& builder : builders) {
        if (!is_chosen(*builder.target)) continue;
        // A package that names no platform is as much for iOS as for any.
        if (builder.target->platforms.empty())
          platforms.insert(builder.platforms.begin(), builder.platforms.end());
        std::ranges::set_intersection(builder.platforms, builder.target->platforms,
                                      std::inserter(platforms, platforms.end()));
      }
      for (const Platform platform : platforms) ++votes[platform];
    }
    const auto most = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    return most->second > 2 * votes[Platform::ios] ? std::optional(most->first) : std::nullopt;
  }

  /// The least is the best.
  [[nodiscard]] auto rank_of(const Builder& builder, const std::string& file) const {
    const BuildTarget& target = *builder.target;
    return std::tuple(!is_chosen(target), !needed_.contains(&target), target.role == Role::test,
                      !builder.platforms.contains(device_of(machine_.platform)),
                      // An example app may build the library's files too.
                      !file.starts_with(builder.project->folder + "/"), project_kind(builder.project->path),
                      target.role);
  }

  bool assign(const std::string& file) {
    const auto builders = builders_.find(file);
    if (builders == builders_.end()) return false;
    const Builder& builder = *std::ranges::min_element(
        builders->second, {}, [&](const Builder& each) { return rank_of(each, file); });
    if (!choice_.targets.empty() && !needed_.contains(builder.target)) {
      result_.unneeded_files.insert(file);
      return true;
    }
    const std::optional<Language> language = language_of(file);
    const std::shared_ptr<const FileBuild>& build =
        build_for(builder, {builder.flags, language && is_cxx(*language)});
    if (!build) return false;
    result_.files.emplace(file, build);
    if (!is_header(file)) usage_.add_file(file, *builder.project, *builder.target, *build);
    return true;
  }

  /// Null if the target's settings cannot be followed.
  const std::shared_ptr<const FileBuild>& build_for(const Builder& builder, const FileTraits& traits) {
    Target machine = machine_;
    if (follows_projects_ && !builder.platforms.contains(device_of(machine.platform)))
      machine = TargetRequest{machine.arch, *builder.platforms.begin()}.with_defaults();
    const auto [entry, is_new] = builds_.try_emplace({builder.target, machine.platform, traits});
    if (!is_new) return entry->second;
    FileBuild build;
    if (const auto failure = failure_of([&] {
          build = build_of(*builder.project, *builder.target, machine, traits);
          if (machine != machine_) build.c_family.target = {machine.arch, machine.platform};
          build.dependencies = modules_of(builder.target->dependencies);
        })) {
      usage_.add_failure(builder.project->path, fmt::format("in {}, {}", builder.target->name, *failure));
    } else {
      entry->second = std::make_shared<FileBuild>(std::move(build));
    }
    return entry->second;
  }

  std::vector<std::string> modules_of(const std::vector<std::string>& dependencies) {
    std::set<std::string> modules;
    for (const std::string& name : dependencies) {
      if (!by_name_.contains(name)) modules.insert(name);
      for (const auto& [key, target] : llvm::make_range(by_name_.equal_range(name))) {
        std::string& module = modules_[target];
        if (module.empty()) module = module_of(*target, machine_);
        modules.insert(module);
      }
    }
    return {modules.begin(), modules.end()};
  }

  /// An app's headers are in no target. Each goes with the source of its name, or else with its neighbours.
  void assign_headers() {
    const auto stem_of = [](llvm::StringRef file) { return file.rsplit('.').first; };
    std::map<llvm::StringRef, const std::string*> by_stem;
    std::map<llvm::StringRef, const std::string*> by_folder;
    for (const std::string& file : files_) {
      if (is_header(file) || !builders_.contains(file)) continue;
      by_stem.emplace(stem_of(file), &file);
      const std::string*& neighbour = by_folder[llvm::sys::path::parent_path(file)];
      const FileBuild* build = neighbour == nullptr ? nullptr : result_.find(*neighbour);
      if (build == nullptr || build->is_test) neighbour = &file;
    }
    for (const std::string& header : files_) {
      if (!is_header(header)) continue;
      const std::string* source = by_stem[stem_of(header)];
      if (source == nullptr && !assign(header)) source = by_folder[llvm::sys::path::parent_path(header)];
      if (source == nullptr) continue;
      if (result_.unneeded_files.contains(*source)) result_.unneeded_files.insert(header);
      if (const auto build = result_.files.find(*source); build != result_.files.end())
        result_.files.emplace(header, std::shared_ptr(build->second));
    }
  }

  std::span<const std::string> files_;
  const BuildChoice& choice_;
  TargetRequest request_;
  std::deque<ProjectFile> projects_;
  Membership membership_;
  std::multimap<std::string, const BuildTarget*> by_name_;
  std::unordered_map<std::string, std::vector<Builder>> builders_;
  /// The chosen targets, and all that they depend on.
  std::set<const BuildTarget*> needed_;
  Target machine_;
  bool follows_projects_ = false;
  std::map<std::tuple<const BuildTarget*, Platform, FileTraits>, std::shared_ptr<const FileBuild>> builds_;
  std::map<const BuildTarget*, std::string> modules_;
  Usage usage_;
  BuildMap result_;
};

}  // namespace

BuildMap map_builds(std::span<const std::string> files, const BuildChoice& choice, TargetRequest request) {
  return BuildMapper(files, choice, request).map();
}

}  // namespace ivarfit::project
