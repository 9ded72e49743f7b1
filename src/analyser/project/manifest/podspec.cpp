#include "project/manifest/podspec.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "project/manifest/ruby_spec.h"

namespace ivarfit::project {
namespace {

constexpr std::array<std::pair<std::string_view, Platform>, 5> pod_platforms{
    {{"ios", Platform::ios},
     {"osx", Platform::macos},
     {"tvos", Platform::tvos},
     {"watchos", Platform::watchos},
     {"visionos", Platform::visionos}}};

Node node_of_json(const llvm::json::Value& json) {
  if (const auto text = json.getAsString()) return {text->str()};
  if (const auto truth = json.getAsBoolean()) return {*truth ? "true" : "false"};
  Node list = Node::list();
  if (const llvm::json::Array* array = json.getAsArray()) {
    for (const llvm::json::Value& item : *array) list.items.push_back(node_of_json(item));
  } else if (const llvm::json::Object* object = json.getAsObject()) {
    for (const auto& [key, item] : *object) list.items.emplace_back(node_of_json(item)).key = key.str();
    std::ranges::sort(list.items, {}, &Node::key);
  }
  return list;
}

Node read_json_spec(std::string_view text) {
  // LLVM's parser has no limit of its own on nesting.
  std::ptrdiff_t depth = 0;
  bool in_string = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if (letter == '\\') ++index;
    if (letter == '"') in_string = !in_string;
    if (!in_string && (letter == ']' || letter == '}')) --depth;
    if (!in_string && (letter == '[' || letter == '{') && ++depth > deepest_nesting)
      throw Error("it nests more than {} deep", deepest_nesting);
  }
  llvm::Expected<llvm::json::Value> json = llvm::json::parse(text);
  if (!json) throw Error("it is not JSON: {}", llvm::toString(json.takeError()));
  return node_of_json(*json);
}

/// The pod, a subspec or a test spec.
struct PodPart {
  /// "Pod/Subspec".
  std::string name;
  const Node* declared = nullptr;
  std::optional<std::size_t> parent;
  Role role = Role::library;
  /// Other parts that come with it, by name.
  std::vector<std::string> needs;
  std::shared_ptr<const Layer> settings;
};

/// Calls `visit` with the spec's attributes for every platform, and then with those for each.
void for_each_table(const Node& spec, const std::function<void(const Node&, std::set<Platform>)>& visit) {
  visit(spec, {});
  for (const auto& [name, platform] : pod_platforms) {
    if (!spec[name].empty()) visit(spec[name], {platform});
  }
}

std::string pod_condition(const std::set<Platform>& only) {
  return only.empty() ? "" : platform_condition(*only.begin());
}

void add_pod_settings(const Node& table, const std::string& condition, Layer& layer) {
  for (const char* attribute : {"xcconfig", "pod_target_xcconfig"}) {
    const Node& settings = table[attribute];
    if (!settings.is_list && !settings.empty())
      layer.assignments.push_back(appending("OTHER_CFLAGS" + condition, unknown_text));
    for (const Node& setting : settings.items) {
      const llvm::StringRef name = setting.key;
      std::string value = llvm::join(setting.texts(), " ");
      if (name.empty() || !is_known(name)) {
        layer.assignments.push_back(appending("OTHER_CFLAGS" + condition, unknown_text));
      } else if (name.contains("FLAGS") || name.contains("PATHS") || name.contains("DEFINITIONS") ||
                 name.contains("CONDITIONS")) {
        // CocoaPods gathers these from every subspec, whether or not they say $(inherited).
        for (const std::string_view word : {"$(inherited)", "${inherited}"}) {
          if (const std::size_t at = value.find(word); at != std::string::npos) value.erase(at, word.size());
        }
        layer.assignments.push_back(appending(setting.key + condition, value));
      } else {
        layer.assignments.push_back({setting.key + condition, value});
      }
    }
  }
  if (!table["prefix_header_contents"].empty())
    layer.assignments.push_back(appending("OTHER_CFLAGS" + condition, unknown_text));
  if (const std::string& header = table["prefix_header_file"].text;
      header != "true" && header != "false" && !header.empty())
    layer.assignments.push_back({"GCC_PREFIX_HEADER" + condition, header});
}

/// What a spec passes down to its subspecs, and not to those beside it.
void add_inherited_settings(const Node& spec, Layer& layer, std::set<Platform>& platforms) {
  if (!spec["platforms"].items.empty()) platforms.clear();
  for (const Node& entry : spec["platforms"].items) {
    for (const auto& [name, platform] : pod_platforms) {
      if (name != (entry.key == "macos" ? "osx" : entry.key)) continue;
      platforms.insert(platform);
      layer.assignments.push_back({deployment_setting(platform), entry.text});
    }
  }
  for_each_table(spec, [&layer](const Node& table, const std::set<Platform>& only) {
    layer.assignments.push_back(
        appending("COMPILER_FLAGS" + pod_condition(only), llvm::join(table["compiler_flags"].texts(), " ")));
    // It may also be a list of files, which is not followed.
    if (const Node& arc = table["requires_arc"]; !arc.empty()) {
      layer.assignments.push_back({"CLANG_ENABLE_OBJC_ARC" + pod_condition(only), arc.text == "true" ? "YES"
                                                                                  : arc.text == "false"
                                                                                      ? "NO"
                                                                                      : unknown_text});
    }
  });
}

class PodspecReader {
 public:
  PodspecReader(Node spec, const std::string& path, std::string_view configuration)
      : spec_(std::move(spec)),
        file_{path, llvm::sys::path::parent_path(path).str()},
        configuration_(is_debug(configuration) ? "Debug" : "Release") {}

  ProjectFile read() && {
    // CocoaPods insists that the file is named after the pod.
    const std::string& name = spec_["name"].text;
    add_part(spec_,
             name.empty() || !is_known(name)
                 ? llvm::sys::path::filename(file_.path).split(".podspec").first.str()
                 : name,
             std::nullopt, Role::library);
    const std::set<std::size_t> defaults = with_needs({0});
    for (const std::size_t index : defaults) file_.targets.push_back(target_of(index, defaults));
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      std::set<std::size_t> wanted = defaults;
      if (wanted.insert(index).second)
        file_.targets.push_back(target_of(index, with_needs(std::move(wanted))));
    }
    if (std::ranges::all_of(file_.targets, [](const BuildTarget& each) { return each.members.empty(); }) &&
        has_computed_files_)
      throw Error("its source files are computed");
    return std::move(file_);
  }

 private:
  void add_part(const Node& spec, const std::string& name, std::optional<std::size_t> parent, Role role) {
    const auto level = allowance_.descend();
    allowance_.spend(name.size() *
                     (1 + spec["subspecs"].items.size() + spec["default_subspecs"].items.size()));
    PodPart part{name, &spec, parent, role};
    Layer layer;
    for_each_table(spec, [&](const Node& table, const std::set<Platform>& only) {
      add_pod_settings(table, pod_condition(only), layer);
      for (const Node& dependency : table["dependencies"].items) part.needs.push_back(dependency.key);
    });
    part.settings = std::make_shared<Layer>(std::move(layer));
    const Node& chosen = spec["default_subspecs"];
    for (const std::string& subspec : chosen.texts())
      part.needs.push_back(fmt::format("{}/{}", name, subspec));
    if (chosen.empty()) {
      for (const Node& subspec : spec["subspecs"].items)
        part.needs.push_back(name + "/" + subspec["name"].text);
    }
    const std::size_t index = parts_.size();
    indices_.emplace(name, index);
    parts_.push_back(std::move(part));
    for (const auto& [list, child_role] : {std::pair("subspecs", role), std::pair("testspecs", Role::test),
                                           std::pair("appspecs", Role::accessory)}) {
      for (const Node& child : spec[list].items)
        add_part(child, name + "/" + child["name"].text, index, child_role);
    }
  }

  std::set<std::size_t> with_needs(std::set<std::size_t> wanted) {
    for (std::vector<std::size_t> waiting(wanted.begin(), wanted.end()); !waiting.empty();) {
      const PodPart& part = parts_[waiting.back()];
      waiting.pop_back();
      allowance_.spend(16 * (1 + part.needs.size()));
      for (const std::string& name : part.needs) {
        const auto found = indices_.find(name);
        if (found != indices_.end() && wanted.insert(found->second).second) waiting.push_back(found->second);
      }
    }
    for (const std::size_t index : std::set(wanted)) {
      for (auto above = parts_[index].parent; above; above = parts_[*above].parent) wanted.insert(*above);
    }
    return wanted;
  }

  /// From the pod down to the part.
  [[nodiscard]] std::vector<const Node*> lineage(std::size_t index) const {
    std::vector<const Node*> specs;
    for (std::optional part = index; part; part = parts_[*part].parent)
      specs.insert(specs.begin(), parts_[*part].declared);
    return specs;
  }

  /// `built` are the parts that are compiled together with `main`.
  BuildTarget target_of(std::size_t main, const std::set<std::size_t>& built) {
    const PodPart& part = parts_[main];
    const std::string& pod = parts_.front().name;
    BuildTarget target{.name = pod, .role = part.role, .configuration = configuration_};
    if (part.role != Role::library)
      target.name =
          fmt::format("{}{}-{}", pod, part.role == Role::test ? "-Unit" : "", (*part.declared)["name"].text);
    target.settings = {default_settings(target.name), base_settings(main, target)};
    target.portable = target.platforms.empty();
    if (part.role != Role::library) target.dependencies.push_back(pod);
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      allowance_.spend(sizeof(std::shared_ptr<Layer>));
      if (built.contains(index)) {
        target.settings.push_back(parts_[index].settings);
        add_dependencies(parts_[index], target);
      } else if (parts_[index].role == Role::library) {
        target.options.push_back(parts_[index].settings);
      }
    }
    // A part inherits what the specs above it leave out, but their files are theirs.
    for (const Node* spec : lineage(main)) add_members(*spec, true, target);
    add_members(*part.declared, false, target);
    return target;
  }

  std::shared_ptr<const Layer> base_settings(std::size_t main, BuildTarget& target) {
    const bool debug = is_debug(configuration_);
    Layer layer{{{"GCC_PREPROCESSOR_DEFINITIONS", debug ? "COCOAPODS=1 POD_CONFIGURATION_DEBUG=1 DEBUG=1"
                                                        : "COCOAPODS=1 POD_CONFIGURATION_RELEASE=1"},
                 {"SWIFT_ACTIVE_COMPILATION_CONDITIONS", debug ? "COCOAPODS DEBUG" : "COCOAPODS"},
                 {"GCC_OPTIMIZATION_LEVEL", debug ? "0" : "s"},
                 {"ENABLE_NS_ASSERTIONS", debug ? "YES" : "NO"},
                 {"CLANG_ENABLE_OBJC_ARC", "YES"},
                 {"CLANG_ENABLE_MODULES", "YES"},
                 {"PODS_TARGET_SRCROOT", "."}}};
    for (const char* attribute : {"header_dir", "module_name"}) {
      const std::vector<std::string> names = spec_[attribute].texts();
      if (target.role == Role::library && !names.empty() && is_known(names.back()))
        layer.assignments.push_back({"PRODUCT_NAME", names.back()});
    }
    for (const Node* spec : lineage(main)) {
      const std::size_t before = layer.assignments.size();
      add_inherited_settings(*spec, layer, target.platforms);
      for (const Assignment& each : std::span(layer.assignments).subspan(before))
        allowance_.spend(sizeof(Assignment) + each.value.size());
    }
    return std::make_shared<Layer>(std::move(layer));
  }

  void add_dependencies(const PodPart& part, BuildTarget& target) {
    for (const llvm::StringRef name : part.needs) {
      allowance_.spend(name.size() + 1);
      const llvm::StringRef pod = name.split('/').first;
      if (pod != parts_.front().name && is_known(pod)) target.dependencies.push_back(pod.str());
    }
  }

  void add_members(const Node& spec, bool excluded, BuildTarget& target) {
    for_each_table(spec, [&](const Node& table, const std::set<Platform>& only) {
      const Node& globs = table[excluded ? "exclude_files" : "source_files"];
      has_computed_files_ |= !excluded && !globs.is_plain();
      for (const std::string& glob : globs.texts()) {
        for (PathPattern& files : PathPattern::from_glob(file_.folder, glob, allowance_)) {
          allowance_.spend(sizeof(Member) + file_.folder.size() + glob.size());
          target.members.push_back({.files = std::move(files), .platforms = only, .excluded = excluded});
        }
      }
    });
  }

  Node spec_;
  ProjectFile file_;
  std::string configuration_;
  std::vector<PodPart> parts_;
  std::map<std::string, std::size_t> indices_;
  bool has_computed_files_ = false;
  Allowance allowance_;
};

}  // namespace

ProjectFile read_podspec(std::string_view text, const std::string& path, std::string_view configuration) {
  return PodspecReader(path.ends_with(".json") ? read_json_spec(text) : read_ruby_spec(text), path,
                       configuration)
      .read();
}

}  // namespace ivarfit::project
