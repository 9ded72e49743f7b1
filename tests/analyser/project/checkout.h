#pragma once

#include <fmt/ranges.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "project/source_files.h"
#include "project/targets/build_map.h"
#include "support/helpers.h"

namespace ivarfit::test {

/// A repository in a temporary folder.
class Checkout : public Scratch {
 public:
  explicit Checkout(const std::map<std::string, std::string>& files) {
    write(".git/HEAD", "");
    for (const auto& [name, text] : files) {
      const std::string file = write(name, text);
      if (is_source(name) || (name.ends_with(".swift") && !name.ends_with("Package.swift")))
        sources_.push_back(real_path(file));
    }
  }

  [[nodiscard]] project::BuildMap map(const BuildChoice& choice = {}, TargetRequest request = {}) const {
    return project::map_builds(sources_, choice, request);
  }

  /// Throws if no target builds the file.
  [[nodiscard]] project::FileBuild build(std::string_view name, const BuildChoice& choice = {},
                                         TargetRequest request = {}) const {
    return *map(choice, request).files.at(real_path(path(name)));
  }

  /// "File.m=Target ..." for every file that has one.
  [[nodiscard]] std::string targets(const BuildChoice& choice = {}) const {
    const project::BuildMap builds = map(choice);
    std::vector<std::string> words;
    for (const std::string& file : sources_) {
      if (const project::FileBuild* found = builds.find(file))
        words.push_back(fmt::format("{}={}", file.substr(file.rfind('/') + 1), found->target));
    }
    return fmt::format("{}", fmt::join(words, " "));
  }

 private:
  std::vector<std::string> sources_;
};

/// "A=1 B ?C ...": the macros, those in doubt, and dots if there may be more. Leaves out those that every
/// package or pod has.
inline std::string macros_of(const project::FileBuild& build) {
  std::vector<std::string> words;
  for (const std::string& flag : build.c_family.flags) {
    const bool is_common = flag.starts_with("-DSWIFT_PACKAGE") || flag.find("POD") != std::string::npos ||
                           flag.starts_with("-DNS_BLOCK");
    if (flag.starts_with("-D") && !is_common) words.push_back(flag.substr(2));
  }
  for (const std::string& name : build.c_family.open_macros) words.push_back("?" + name);
  if (!build.c_family.lists_every_macro) words.emplace_back("...");
  return fmt::format("{}", fmt::join(words, " "));
}

struct XcodeTarget {
  std::string name = "App";
  std::vector<std::string> files;
  /// For Release.
  std::string settings;
  std::string xcconfig;
  std::string product = "application";
  /// More of the target's own keys.
  std::string keys;
};

/// A project.pbxproj for iOS, whose Debug defines DEBUG. A file's flags follow its name after a bar.
inline std::string pbxproj(const std::vector<XcodeTarget>& targets, std::string_view settings = {},
                           std::string_view more_objects = {}, std::string_view more_children = {}) {
  std::string objects(more_objects);
  std::string children(more_children);
  std::string ids;
  const auto add_file = [&](std::string_view id, std::string_view file) {
    objects += fmt::format(
        "\"{}\" = {{isa = PBXFileReference; path = \"{}\"; sourceTree = \"<group>\"; }};\n", id, file);
    children += fmt::format("\"{}\", ", id);
  };
  for (const XcodeTarget& target : targets) {
    std::string entries;
    for (const llvm::StringRef file : target.files) {
      const auto [name, flags] = file.split('|');
      const std::string id = target.name + name.str();
      add_file("F" + id, name);
      objects +=
          fmt::format("\"B{0}\" = {{fileRef = \"F{0}\"; settings = {{COMPILER_FLAGS = \"{1}\"; }}; }};\n", id,
                      flags.str());
      entries += fmt::format("\"B{}\" /* in Sources */, ", id);
    }
    if (!target.xcconfig.empty()) add_file("X" + target.name, target.xcconfig);
    objects += fmt::format(
        R"(
      "{0}" = {{isa = PBXNativeTarget; name = "{0}"; productType = "com.apple.product-type.{1}";
             buildPhases = ("S{0}"); buildConfigurationList = "L{0}"; {2} }};
      "S{0}" = {{isa = PBXSourcesBuildPhase; files = ({3}); }};
      "L{0}" = {{buildConfigurations = ("R{0}"); }};
      "R{0}" = {{name = Release; {4} buildSettings = {{ {5} }}; }};)",
        target.name, target.product, target.keys, entries,
        target.xcconfig.empty() ? "" : fmt::format("baseConfigurationReference = \"X{}\";", target.name),
        target.settings);
    ids += fmt::format("\"{}\", ", target.name);
  }
  return fmt::format(R"(// !$*UTF8*$!
    {{ rootObject = P; objects = {{ {}
      P = {{isa = PBXProject; mainGroup = G; targets = ({}); buildConfigurationList = L; projectDirPath = ""; }};
      G = {{isa = PBXGroup; children = ({}); sourceTree = "<group>"; }};
      L = {{buildConfigurations = (D, R); defaultConfigurationName = Release; }};
      D = {{name = Debug; buildSettings = {{SDKROOT = iphoneos; GCC_PREPROCESSOR_DEFINITIONS = ("DEBUG=1"); }}; }};
      R = {{name = Release; buildSettings = {{SDKROOT = iphoneos; {} }}; }};
    }}; }})",
                     objects, ids, children, settings);
}

}  // namespace ivarfit::test
