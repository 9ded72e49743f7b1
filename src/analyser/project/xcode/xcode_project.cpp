#include "project/xcode/xcode_project.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <map>

#include "project/xcode/object_graph.h"
#include "project/xcode/xcconfig.h"

namespace ivarfit::project {
namespace {

Role role_of(llvm::StringRef product_type) {
  if (product_type.contains("test")) return Role::test;
  if (product_type.ends_with(".application")) return Role::application;
  return product_type.contains("framework") || product_type.contains("library") ? Role::library
                                                                                : Role::accessory;
}

std::set<Platform> platforms_of_filters(const std::vector<std::string>& filters) {
  std::set<Platform> platforms;
  for (const std::string& filter : filters) {
    const auto* name = std::ranges::find(platform_names, filter == "xros" ? "visionos" : filter);
    if (name != platform_names.end()) platforms.insert(static_cast<Platform>(name - platform_names.begin()));
  }
  return platforms;
}

/// Empty if the settings do not say.
std::set<Platform> declared_platforms(Variables& variables) {
  std::set<Platform> platforms;
  for (const char* setting : {"SUPPORTED_PLATFORMS", "SDKROOT"}) {
    const std::string sdks = variables.text(setting);
    for (const Platform platform :
         {Platform::ios, Platform::macos, Platform::tvos, Platform::watchos, Platform::visionos}) {
      if (llvm::StringRef(sdks).contains_insensitive(sdk_name(platform))) platforms.insert(platform);
    }
    if (!platforms.empty()) break;
  }
  if (platforms.contains(Platform::ios) && variables.text("SUPPORTS_MACCATALYST") == "YES")
    platforms.insert(Platform::maccatalyst);
  return platforms;
}

/// A project's default is often the one for debugging, so one that stands for Release comes before it.
std::optional<std::string> nearest_configuration(std::string_view wanted,
                                                 const std::set<std::string>& names) {
  if (names.contains(std::string(wanted))) return std::string(wanted);
  if (wanted != "Release") return std::nullopt;
  for (const llvm::StringRef word : {"release", "deployment", "production", "store", "distribution"}) {
    for (const std::string& name : names) {
      if (llvm::StringRef(name).contains_insensitive(word) && !is_debug(name)) return name;
    }
  }
  return std::nullopt;
}

class XcodeReader {
 public:
  XcodeReader(std::string_view text, const std::string& path, const ReadFile& read)
      : graph_(text, path), read_(read), file_{path, graph_.folder()} {}

  ProjectFile read(std::string_view configuration) && {
    const Node& list = graph_.object(graph_.project()["buildConfigurationList"]);
    for (const Node& id : list["buildConfigurations"].items)
      file_.configurations.insert(graph_.object(id)["name"].text);
    configuration_ = nearest_configuration(configuration, file_.configurations)
                         .value_or(list["defaultConfigurationName"].text);
    shared_ = layers_of(graph_.project());
    shared_.insert(shared_.begin(),
                   std::make_shared<Layer>(Layer{{{"PROJECT_NAME", llvm::sys::path::stem(file_.path).str()},
                                                  {"PROJECT", "$(PROJECT_NAME)"}}}));
    for (const Node* folder : graph_.synchronized_folders()) {
      for (const Node& id : graph_.object(*folder)["exceptions"].items) {
        const Node& set = graph_.object(id);
        exceptions_.emplace(set["target"].text, std::pair(folder, &set));
      }
    }
    for (const Node& id : graph_.project()["targets"].items) {
      if (graph_.object(id)["isa"].text == "PBXNativeTarget") file_.targets.push_back(target_of(id));
    }
    return std::move(file_);
  }

 private:
  BuildTarget target_of(const Node& id) {
    const Node& native = graph_.object(id);
    allowance_.spend(native.weight());
    BuildTarget target{.name = native["name"].text,
                       .role = role_of(native["productType"].text),
                       .configuration = configuration_,
                       .settings = {default_settings(native["name"].text)}};
    target.settings.insert(target.settings.end(), shared_.begin(), shared_.end());
    std::ranges::move(layers_of(native), std::back_inserter(target.settings));
    for (const auto& layer : target.settings) allowance_.spend(layer->assignments.size());
    Variables variables(target.settings, configuration_, {});
    target.platforms = declared_platforms(variables);
    target.portable = target.platforms.empty();

    for (const Node& dependency : native["dependencies"].items) {
      const Node& link = graph_.object(dependency);
      add_dependency(graph_.object(link["target"])["name"].text, target);
      add_dependency(graph_.object(link["productRef"])["productName"].text, target);
    }
    for (const Node& product : native["packageProductDependencies"].items)
      add_dependency(graph_.object(product)["productName"].text, target);
    for (const Node& phase : native["buildPhases"].items) add_phase(graph_.object(phase), target);
    add_folders(id, target);
    return target;
  }

  void add_dependency(llvm::StringRef name, BuildTarget& target) {
    allowance_.spend(name.size());
    if (!name.empty()) target.dependencies.push_back(name.str());
  }

  void add_member(const std::string& path, Member member, BuildTarget& target) {
    allowance_.spend(sizeof(Member) + path.size() + member.flags.size());
    member.files = PathPattern(path);
    if (!path.empty()) target.members.push_back(std::move(member));
  }

  void add_phase(const Node& phase, BuildTarget& target) {
    const std::string& kind = phase["isa"].text;
    allowance_.spend(phase["files"].items.size());
    for (const Node& id : phase["files"].items) {
      const Node& entry = graph_.object(id);
      const Node& file = graph_.object(entry["fileRef"]);
      if (kind == "PBXFrameworksBuildPhase") {
        llvm::StringRef library = llvm::sys::path::stem(file["path"].text);
        library.consume_front("lib");
        add_dependency(library, target);
        add_dependency(graph_.object(entry["productRef"])["productName"].text, target);
      } else if (kind == "PBXSourcesBuildPhase" || kind == "PBXHeadersBuildPhase") {
        const Node& filters = entry[entry["platformFilter"].empty() ? "platformFilters" : "platformFilter"];
        add_member(graph_.path_of(entry["fileRef"]),
                   {.flags = std::string(language_flags(file["explicitFileType"].text)) +
                             entry["settings"]["COMPILER_FLAGS"].text,
                    .platforms = platforms_of_filters(filters.texts())},
                   target);
      }
    }
  }

  /// An exception takes a file out of a target that has the folder, and puts it into one that has not.
  void add_folders(const Node& id, BuildTarget& target) {
    std::set<std::string_view> own;
    for (const Node& folder : graph_.object(id)["fileSystemSynchronizedGroups"].items) {
      own.insert(folder.text);
      add_member(graph_.path_of(folder), {}, target);
    }
    for (const auto& [owner, exception] : llvm::make_range(exceptions_.equal_range(id.text))) {
      const auto& [folder, set] = exception;
      allowance_.spend(set->weight());
      const std::string& root = graph_.path_of(*folder);
      if (root.empty()) continue;
      for (const Node& name : (*set)["membershipExceptions"].items)
        add_member(path_from(root, name.text), {.excluded = own.contains(folder->text)}, target);
      for (const Node& flags : (*set)["additionalCompilerFlagsByRelativePath"].items)
        add_member(path_from(root, flags.key), {.flags = flags.text, .only_modifies = true}, target);
      for (const Node& filters : (*set)["platformFiltersByRelativePath"].items)
        add_member(path_from(root, filters.key),
                   {.platforms = platforms_of_filters(filters.texts()), .only_modifies = true}, target);
    }
  }

  /// Of a project or a target: its .xcconfig, then its own settings.
  Layers layers_of(const Node& owner) {
    const std::vector<Node>& ids =
        graph_.object(owner["buildConfigurationList"])["buildConfigurations"].items;
    allowance_.spend(ids.size());
    const auto chosen = std::ranges::find_if(
        ids, [this](const Node& id) { return graph_.object(id)["name"].text == configuration_; });
    if (chosen == ids.end()) return {};
    const Node& configuration = graph_.object(*chosen);
    allowance_.spend(configuration.weight());

    Layers layers;
    if (const Node& file = configuration["baseConfigurationReference"]; !file.empty()) {
      const std::string& path = graph_.path_of(file);
      layers.push_back(
          xcconfig(path.empty() ? path_from(graph_.folder(), graph_.object(file)["path"].text) : path));
    } else if (const Node& anchor = configuration["baseConfigurationReferenceAnchor"]; !anchor.empty()) {
      layers.push_back(xcconfig(
          path_from(graph_.path_of(anchor), configuration["baseConfigurationReferenceRelativePath"].text)));
    }
    Layer own;
    for (const Node& setting : configuration["buildSettings"].items)
      own.assignments.push_back({setting.key, llvm::join(setting.texts(), " ")});
    std::ranges::stable_partition(own.assignments,
                                  [](const Assignment& each) { return !each.name.ends_with(']'); });
    layers.push_back(std::make_shared<Layer>(std::move(own)));
    return layers;
  }

  std::shared_ptr<const Layer> xcconfig(const std::string& path) {
    std::shared_ptr<const Layer>& layer = xcconfigs_[path];
    if (!layer) layer = std::make_shared<Layer>(read_xcconfig(path, read_, allowance_));
    return layer;
  }

  ObjectGraph graph_;
  const ReadFile& read_;
  ProjectFile file_;
  std::string configuration_;
  Layers shared_;
  /// By a target's id: a synchronized folder's id, and the exceptions in it.
  std::multimap<std::string_view, std::pair<const Node*, const Node*>> exceptions_;
  std::map<std::string, std::shared_ptr<const Layer>> xcconfigs_;
  Allowance allowance_;
};

}  // namespace

ProjectFile read_xcode_project(std::string_view text, const std::string& path, std::string_view configuration,
                               const ReadFile& read) {
  return XcodeReader(text, path, read).read(configuration);
}

}  // namespace ivarfit::project
