#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/target.h"
#include "project/options.h"
#include "source/project.h"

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
  SourceOptions options;
  /// Further flags for Clang's front end, from a compilation database.
  std::vector<std::string> flags;
  /// The flags are the build's own, so a macro that they leave undefined really is.
  bool flags_are_complete = false;
  bool parse_bodies = false;
  /// Those of its headers too.
  bool parse_all_bodies = false;
  /// Headers that were chosen among equals, each with a rival.
  std::map<std::string, std::string, std::less<>> ambiguous_headers;
  Project* project = nullptr;

  /// The real path of the project header that `include` most likely means, without running the compiler.
  [[nodiscard]] std::optional<std::string> locate(const Include& include, std::string_view includer) const;

  /// The project headers that `includes` may bring in, directly or not, whatever the conditionals say.
  [[nodiscard]] std::set<std::string> reach(const std::vector<Include>& includes,
                                            std::string_view includer) const;
};

}  // namespace ivarfit::source
