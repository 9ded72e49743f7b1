#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/frontend/unit.h"
#include "source/trace/trace.h"

// Which of the build's settings an #if's outcome rests on.
namespace ivarfit::source {

/// What is known of one name at the place of the #if.
struct MacroState {
  bool defined = false;
  bool from_prelude = false;
  /// Its expansion, less its parameters.
  std::string body;
  /// What its definition, or the lack of one, rests on.
  std::vector<Flag> flags;
};

using MacroLookup = std::function<MacroState(std::string_view)>;

/// Empty if the condition comes out the same in every build for the unit's target.
std::vector<Flag> flags_of_condition(Words condition, const MacroLookup& lookup, const Unit& unit,
                                     std::string_view file);

/// For #ifdef and #ifndef.
std::vector<Flag> flags_of_definedness(std::string_view name, const MacroLookup& lookup);

/// A name that the compiler or the SDK would define if it applied, and that no build sets.
bool is_platform_macro(std::string_view name, Platform platform);

Flag undefined_macro_flag(std::string_view name);

/// The same flags, with those of `undefined_macro_flag` gathered into one, which comes first.
std::vector<Flag> gather_undefined(std::vector<Flag> flags);

/// How to supply a header that was not found.
std::string remedy_for_header(const Include& include);

void add_flags(std::vector<Flag>& flags, const std::vector<Flag>& more);

}  // namespace ivarfit::source
