#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/target.h"
#include "project/build_settings.h"
#include "project/targets/project_file.h"

namespace ivarfit::project {

/// How a build compiles the Swift files of one target.
struct SwiftSettings {
  /// The names given to -D.
  std::vector<std::string> conditions;
  /// The build sets no others, apart from `open_conditions`.
  bool lists_every_condition = false;
  std::vector<std::string> open_conditions;
  std::string bridging_header;
  /// SWIFT_VERSION, or empty.
  std::string language_version;
};

/// What a project file says of one source file.
struct FileBuild {
  std::string target;
  std::string module;
  bool is_test = false;
  /// The modules that the target names as its dependencies.
  std::vector<std::string> dependencies;
  /// Differs from the report's for a file that is built only for another.
  Platform platform = Platform::ios;
  BuildSettings c_family;
  SwiftSettings swift;
};

/// What sets one file apart from the others of its target.
struct FileTraits {
  std::string flags;
  bool is_cxx = false;

  auto operator<=>(const FileTraits&) const = default;
};

/// These throw if the target's settings cannot be followed.
std::string module_of(const BuildTarget& target, Target machine);
/// Leaves `dependencies` empty, since they may lie in other projects.
FileBuild build_of(const ProjectFile& project, const BuildTarget& target, Target machine,
                   const FileTraits& file);

}  // namespace ivarfit::project
