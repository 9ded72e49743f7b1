#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/target.h"
#include "project/targets/path_pattern.h"
#include "project/targets/variables.h"

// What the readers of Xcode projects, packages and podspecs have in common. They see only text: they run
// nothing, and do not look at the disk.
namespace ivarfit::project {

/// Files that a target compiles, or with `excluded` leaves out.
struct Member {
  PathPattern files;
  /// For the compiler, as a build setting would have them.
  std::string flags;
  /// Empty for all of the target's.
  std::set<Platform> platforms;
  bool excluded = false;
  /// It gives flags or platforms to files that another member takes in.
  bool only_modifies = false;
};

/// Where several targets build a file, the first of these is taken.
enum class Role : std::uint8_t { application, library, accessory, test };

struct BuildTarget {
  std::string name;
  Role role = Role::library;
  std::string configuration;
  /// The devices that it is declared for.
  std::set<Platform> platforms;
  /// It can be built for others as well, as a package can.
  bool portable = false;
  /// The names of targets, or of packages' products.
  std::vector<std::string> dependencies;
  /// Names besides its own by which others depend on it.
  std::vector<std::string> products;
  std::vector<Member> members;
  Layers settings;
  /// Settings that whoever uses the target may add. The macros that they change stay in doubt.
  Layers options;
};

struct ProjectFile {
  std::string path;
  /// What relative paths in its settings start from.
  std::string folder;
  std::vector<BuildTarget> targets;
  /// Empty for a package or a podspec, which take any.
  std::set<std::string> configurations;
};

/// A file's text, or nothing if there is no such file.
using ReadFile = std::function<std::optional<std::string>(const std::string& path)>;

/// The settings that Xcode starts from.
std::shared_ptr<const Layer> default_settings(std::string_view target);

/// What compiles a file as one of Xcode's types, such as "sourcecode.cpp.objcpp". Empty for any other.
std::string_view language_flags(std::string_view file_type);

/// Whether a package or a pod is built as for debugging in this configuration.
bool is_debug(std::string_view configuration);

}  // namespace ivarfit::project
