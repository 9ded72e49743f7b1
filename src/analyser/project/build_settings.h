#pragma once

#include <llvm/Support/VersionTuple.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/target.h"
#include "project/options.h"

namespace ivarfit {

/// One -D or -U.
struct MacroSetting {
  /// NAME, or NAME=VALUE.
  std::string text;
  bool undefines = false;

  [[nodiscard]] std::string_view name() const {
    return std::string_view(text).substr(0, text.find_first_of("=("));
  }
};

/// A part of a build that could not be followed, and that could change a layout.
struct BuildGap {
  std::string reason;
  std::string remedy;
};

/// How a build compiles one file of the C family, whether a compilation database, an Xcode project or a
/// podspec says so. Paths are absolute. What is left empty is not known.
struct BuildSettings {
  std::optional<Language> language;
  /// Only where the file is to be read for another platform than the report's.
  TargetRequest target;
  /// The oldest release of the target's platform that the file is built for.
  llvm::VersionTuple deployment_target;
  /// The SDK's folder, which need not be on this machine.
  std::string sdk;
  llvm::VersionTuple sdk_version;

  /// In order: the last word on a name wins.
  std::vector<MacroSetting> macros;
  /// The build sets no other macro, so one that nothing defines really is undefined.
  bool lists_every_macro = false;
  /// Names that stay in doubt all the same, such as those on which the build's configurations differ.
  std::vector<std::string> open_macros;
  /// The user says that a name with one of these starts, if nothing defines it, really is undefined.
  std::vector<std::string> undefined_prefixes;

  /// Searched only for an include in quotes.
  std::vector<std::string> quote_folders;
  std::vector<std::string> include_folders;
  std::vector<std::string> framework_folders;
  /// The prefix header, and whatever else is included first. One that is gone is looked for by its name.
  std::vector<std::string> forced_includes;
  /// The build includes nothing else first, so no prefix header is looked for.
  bool lists_every_forced_include = false;

  /// As -std spells them, for C and Objective-C, and for C++ and Objective-C++.
  std::string c_standard;
  std::string cxx_standard;
  std::optional<bool> arc;
  std::optional<bool> modules;
  /// From add_flags(): all options of the language and the target, as Clang's front end (-cc1) takes them.
  std::vector<std::string> dialect_flags;

  /// Words for Clang's driver that are still to be read, once the file's language is known, and where they
  /// were written.
  std::vector<std::string> flags;
  std::string folder;

  /// Each makes the file's types `assumed`.
  std::vector<BuildGap> gaps;
};

}  // namespace ivarfit
