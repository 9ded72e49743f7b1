#include "project/manifest/package.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <map>

#include "project/manifest/swift_calls.h"

namespace ivarfit::project {
namespace {

constexpr std::string_view c_macros = "GCC_PREPROCESSOR_DEFINITIONS";
constexpr std::string_view swift_conditions = "SWIFT_ACTIVE_COMPILATION_CONDITIONS";

std::optional<Platform> package_platform(llvm::StringRef name) {
  const auto* found = std::ranges::find(platform_names, name.lower());
  if (found == platform_names.end()) return std::nullopt;
  return static_cast<Platform>(found - platform_names.begin());
}

/// "15.0" of `.iOS("15.0")`, and "10.15" of `.macOS(.v10_15)`.
std::string version_in(const Node& platform) {
  std::string version = llvm::StringRef(platform[""].text).ltrim('v').str();
  std::ranges::replace(version, '_', '.');
  return version;
}

/// "gnu++14" of `.gnucxx14`.
std::string standard_in(const Node& standard) {
  std::string name = standard.text;
  if (name.starts_with("gnucxx")) name.replace(0, 6, "gnu++");
  if (name.starts_with("cxx")) name.replace(0, 3, "c++");
  std::ranges::replace(name, '_', ':');
  return name;
}

bool is_target_call(const Node& call) {
  return llvm::is_contained({"target", "executableTarget", "testTarget", "macro"}, call.text);
}

/// `.target(name: "A")` may only name a dependency.
bool says_more_than_name(const Node& call) {
  return call.text != "target" || call.items.size() > (call["condition"].empty() ? 1U : 2U);
}

/// Every macro that the manifest could give a target, as a name of unknown value.
std::string possible_macros(const std::vector<Node>& calls) {
  std::string words;
  for (const Node& call : calls) {
    if (call.text == "define") words += fmt::format("{}={} ", quoted_word(call[""].text), unknown_text);
    if (call.text != "unsafeFlags") continue;
    for (const llvm::StringRef flag : call[""].texts()) {
      if (!is_known(flag) || flag.starts_with("-D") || flag.starts_with("-U") || flag == "-include")
        words += unknown_text + " ";
    }
  }
  return words;
}

class PackageReader {
 public:
  PackageReader(std::string_view text, const std::string& path, std::string_view configuration)
      : found_(read_swift_calls(text)),
        file_{path, llvm::sys::path::parent_path(path).str()},
        configuration_(is_debug(configuration) ? "Debug" : "Release"),
        possible_macros_(possible_macros(found_.calls)) {}

  ProjectFile read() && {
    const auto package = std::ranges::find(found_.calls, "Package", &Node::text);
    if (package == found_.calls.end()) throw Error("it has no call of Package");
    read_shared(*package);

    std::map<std::string, std::vector<const Node*>> declarations;
    std::multimap<std::string, std::string> products;
    for (const Node& call : found_.calls) {
      const std::string& name = call["name"].text;
      if (name.empty() || !is_known(name)) continue;
      if (is_target_call(call)) declarations[name].push_back(&call);
      if (call.text != "library") continue;
      for (std::string& target : call["targets"].texts()) {
        allowance_.spend(name.size());
        products.emplace(std::move(target), name);
      }
    }
    if (declarations.empty() && !(*package)["targets"].empty()) throw Error("it has no plainly named target");
    for (auto& [name, calls] : declarations) {
      const auto names_only =
          std::ranges::stable_partition(calls, [](const Node* call) { return says_more_than_name(*call); });
      // Of several declarations, only running the manifest could tell which counts.
      BuildTarget& target =
          file_.targets.emplace_back(target_of(*calls.front(), names_only.begin() - calls.begin() > 1));
      for (const auto& product : llvm::make_range(products.equal_range(name)))
        target.products.push_back(product.second);
    }
    return std::move(file_);
  }

 private:
  void read_shared(const Node& package) {
    const bool debug = is_debug(configuration_);
    Layer layer{{{std::string(c_macros), debug ? "SWIFT_PACKAGE=1 DEBUG=1" : "SWIFT_PACKAGE=1"},
                 {std::string(swift_conditions), debug ? "SWIFT_PACKAGE Xcode DEBUG" : "SWIFT_PACKAGE Xcode"},
                 {"GCC_OPTIMIZATION_LEVEL", debug ? "0" : "s"},
                 {"CLANG_ENABLE_OBJC_ARC", "YES"},
                 {"CLANG_ENABLE_MODULES", "YES"},
                 {"GCC_C_LANGUAGE_STANDARD", standard_in(package["cLanguageStandard"])},
                 {"CLANG_CXX_LANGUAGE_STANDARD", standard_in(package["cxxLanguageStandard"])}}};
    for (const Node& entry : package["platforms"].items) {
      const std::optional<Platform> platform = package_platform(entry.text);
      if (!platform) continue;
      platforms_.insert(*platform);
      if (!found_.members.contains("platforms"))
        layer.assignments.push_back(
            {deployment_setting(*platform) + platform_condition(*platform), version_in(entry)});
    }
    shared_ = std::make_shared<Layer>(std::move(layer));
  }

  BuildTarget target_of(const Node& call, bool has_rival) {
    BuildTarget target{.name = call["name"].text,
                       .role = call.text == "testTarget" ? Role::test
                               : call.text == "target"   ? Role::library
                                                         : Role::accessory,
                       .configuration = configuration_,
                       .platforms = platforms_,
                       .portable = true};
    for (const Node& dependency : call["dependencies"].items) {
      const std::string& name = dependency.is_list ? dependency["name"].text : dependency.text;
      if (!name.empty() && is_known(name)) target.dependencies.push_back(name);
    }
    Layer own;
    for (const std::string& folder : folders_of(call)) {
      add_members(folder, call, target);
      const Node& headers = call["publicHeadersPath"];
      add_search_path("", folder, headers.empty() ? "include" : headers.text, own);
    }
    for (const std::string_view language : {"c", "cxx", "swift"}) {
      const std::string label = fmt::format("{}Settings", language);
      const Node& settings = call[label];
      bool is_open = has_rival || found_.members.contains(label) || !settings.text.empty();
      for (const Node& setting : settings.items) is_open |= !add_setting(setting, language, call, own);
      if (!is_open) continue;
      allowance_.spend(possible_macros_.size());
      own.assignments.push_back(
          appending(std::string(language == "swift" ? swift_conditions : c_macros), possible_macros_));
    }
    target.settings = {default_settings(target.name), shared_, std::make_shared<Layer>(std::move(own))};
    return target;
  }

  /// Relative to the package.
  static std::vector<std::string> folders_of(const Node& call) {
    if (!call["path"].empty()) return {call["path"].text};
    std::vector<std::string> folders;
    for (const std::string_view parent : {"Sources", "Source", "src", "srcs", "Tests"}) {
      if (parent != "Tests" || call.text == "testTarget")
        folders.push_back(fmt::format("{}/{}", parent, call["name"].text));
    }
    return folders;
  }

  void add_members(const std::string& folder, const Node& call, BuildTarget& target) {
    const auto add = [&](const std::string& name, bool excluded) {
      const std::string path = path_from(path_from(file_.folder, folder), name);
      allowance_.spend(sizeof(Member) + path.size());
      target.members.push_back({.files = PathPattern(path), .excluded = excluded});
    };
    const Node& sources = call["sources"];
    for (const std::string& name :
         sources.empty() || !sources.is_plain() ? std::vector<std::string>{"."} : sources.texts())
      add(name, false);
    for (const std::string& name : call["exclude"].texts()) add(name, true);
  }

  void add_search_path(const std::string& condition, std::string_view folder, std::string_view path,
                       Layer& layer) {
    allowance_.spend(folder.size() + path.size());
    layer.assignments.push_back(
        appending("HEADER_SEARCH_PATHS" + condition, quoted_word(fmt::format("{}/{}", folder, path))));
  }

  /// False if it could be a macro, and cannot be followed.
  bool add_setting(const Node& setting, std::string_view language, const Node& call, Layer& layer) {
    const bool swift = language == "swift";
    const std::string& first = setting[""].text;
    for (const std::string& condition : conditions_of(setting)) {
      allowance_.spend(setting.weight());
      if (setting.text == "headerSearchPath") {
        for (const std::string& folder : folders_of(call)) add_search_path(condition, folder, first, layer);
      } else if (setting.text == "define" || setting.text == "unsafeFlags") {
        std::string words;
        for (const std::string& word : setting[""].texts()) words += " " + quoted_word(word);
        if (setting.text == "define")
          words = " -D" + quoted_word(setting["to"].empty() ? first : first + "=" + setting["to"].text);
        const char* name = swift             ? "OTHER_SWIFT_FLAGS"
                           : language == "c" ? "OTHER_CFLAGS"
                                             : "OTHER_CPLUSPLUSFLAGS";
        layer.assignments.push_back(appending(name + condition, words));
      }
    }
    // Any other function may be the manifest's own.
    return setting.is_plain() &&
           llvm::is_contained({"define", "unsafeFlags", "headerSearchPath", "enableUpcomingFeature",
                               "enableExperimentalFeature", "swiftLanguageMode", "defaultIsolation"},
                              setting.text) &&
           when_of(setting)["traits"].empty() &&
           when_of(setting).text == (when_of(setting).empty() ? "" : "when");
  }

  static const Node& when_of(const Node& setting) {
    static const Node none;
    return setting.items.size() > 1 && setting.items.back().key.empty() ? setting.items.back() : none;
  }

  /// As they follow a setting's name: one for each platform that it holds on.
  [[nodiscard]] std::vector<std::string> conditions_of(const Node& setting) const {
    const Node& when = when_of(setting);
    const Node& configuration = when["configuration"];
    if (!configuration.empty() && is_debug(configuration.text) != is_debug(configuration_)) return {};
    if (when["platforms"].empty()) return {""};
    std::vector<std::string> conditions;
    for (const std::string& name : when["platforms"].texts()) {
      if (const auto platform = package_platform(name)) conditions.push_back(platform_condition(*platform));
    }
    return conditions;
  }

  SwiftCalls found_;
  ProjectFile file_;
  std::string configuration_;
  std::string possible_macros_;
  std::set<Platform> platforms_;
  std::shared_ptr<const Layer> shared_;
  Allowance allowance_;
};

}  // namespace

ProjectFile read_package(std::string_view text, const std::string& path, std::string_view configuration) {
  return PackageReader(text, path, configuration).read();
}

}  // namespace ivarfit::project
