#pragma once

#include <string>
#include <string_view>
#include <vector>

// Most of a header is functions and methods, which cost the most to parse and have no bearing on any layout.
// They are found here, once for each header, so that each parse can read spaces in their place.
//
// A function does matter if it is virtual, a constructor, a destructor or an operator, or if a type can
// depend on it, as through decltype. The first kinds are never taken. For the last, a function comes back
// whenever anything that remains in the unit mentions its name. Whatever is not plainly a function stays.
namespace ivarfit::source {

struct SpareFunction {
  /// With its body.
  std::string_view text;
  /// Empty for an Objective-C method, or for the body alone of a function that stays: no type can mention
  /// those.
  std::string_view name;
  /// The names before its own. If one is a macro, it may be something else after all.
  std::vector<std::string_view> specifiers;
};

/// Views point into the header's text.
struct SpareText {
  std::vector<SpareFunction> functions;
  /// The names in the rest of the text, each once.
  std::vector<std::string_view> other_names;
};

SpareText find_spare_text(std::string_view header);

/// Turns `part` of `original` into spaces in `copy`, so that all else keeps its line and column.
void blank_out(std::string_view part, std::string_view original, std::string& copy);

}  // namespace ivarfit::source
