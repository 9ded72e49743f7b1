#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/target.h"
#include "project/build_settings.h"
#include "source/project.h"
#include "source/sdk/sdk_headers.h"

namespace ivarfit::source {

// Paths that exist only for Clang.
inline constexpr std::string_view virtual_folder = "/<ivarfit>";
inline constexpr std::string_view builtin_folder = "/<ivarfit>/clang";
inline constexpr std::string_view search_folder = "/<ivarfit>/project";
inline constexpr std::string_view prelude_path = "/<ivarfit>/prelude.h";
inline constexpr std::string_view guesses_path = "/<ivarfit>/guesses.h";
inline constexpr std::string_view swift_header_path = "/<ivarfit>/swift.h";
inline constexpr std::string_view assumed_path = "/<ivarfit>/assumed.h";
inline constexpr std::string_view header_wrapper_path = "/<ivarfit>/main";
inline constexpr std::string_view snippet_path = "<stdin>";

/// Below an SDK's root. UIKit imports from the second since iOS 26.
inline constexpr std::array sdk_framework_folders{"/System/Library/Frameworks",
                                                  "/System/Library/SubFrameworks"};

/// One file with all that is needed to parse it.
struct Unit {
  Target target;
  Language language = Language::objc;
  /// The user's file: a real path, or `snippet_path`.
  std::string path;
  /// What Clang opens: `path`, or for a header a wrapper that imports it.
  std::string main_path;
  std::string main_text;
  std::string prelude_text;
  std::string guesses_text;
  /// What stands in for a -Swift.h. Absent if the project's Swift exports nothing.
  std::optional<std::string> swift_text;
  /// Empty implementations for classes that have only an @interface.
  std::string assumed_text;
  /// Its SDK is on this machine, and so are its forced includes.
  BuildSettings build;
  /// What Clang reads in place of a header's own text: the same, less what this file cannot need.
  std::map<const SourceText*, std::string> header_texts;
  /// @class lines for the classes whose headers were left out.
  std::string forward_classes;
  bool parse_bodies = false;
  /// Those of its headers too.
  bool parse_all_bodies = false;
  /// Headers that were chosen among equals, each with a rival.
  std::map<std::string, std::string, std::less<>> ambiguous_headers;
  Project* project = nullptr;

  /// As -std spells it; empty if the build does not say.
  [[nodiscard]] const std::string& standard() const {
    return is_cxx(language) ? build.cxx_standard : build.c_standard;
  }
  /// The compiler's whole command is known.
  [[nodiscard]] bool knows_every_flag() const {
    return build.lists_every_macro && !build.dialect_flags.empty();
  }

  /// For a constant such as __IPHONE_17_0, whether the build's SDK has it. Absent if that is not known.
  [[nodiscard]] std::optional<bool> sdk_has(std::string_view constant) const;
  /// Whether the build is known to leave this macro undefined, whatever the prelude has.
  [[nodiscard]] bool lacks(std::string_view macro) const;

  /// The SDK, after the part of it that holds UIKit for Mac Catalyst. Empty without one.
  [[nodiscard]] std::vector<std::string> sdk_roots() const;
  [[nodiscard]] SdkHeader classify(std::string_view header) const {
    return classify_header(header, target.platform, language);
  }
  [[nodiscard]] bool is_in_a_framework_or_sdk(std::string_view header) const;

  /// The header that is beside `includer`, or in one of the build's folders.
  [[nodiscard]] std::optional<std::string> locate_by_path(const Include& include,
                                                          std::string_view includer) const;
  /// The project's header of that name, unless the name is the SDK's.
  [[nodiscard]] std::optional<FoundHeader> locate_by_name(std::string_view header) const;

  /// The real path of the project header that `include` most likely means, without running the compiler.
  [[nodiscard]] std::optional<std::string> locate(const Include& include, std::string_view includer) const;

  /// The project headers that `includes` may bring in, directly or not, whatever the conditionals say. Those
  /// in `known` are left out, with all that only they bring in.
  [[nodiscard]] std::set<std::string> reach(const std::vector<Include>& includes, std::string_view includer,
                                            const std::set<std::string>& known = {}) const;
};

}  // namespace ivarfit::source
