#pragma once

#include <string_view>
#include <vector>

namespace ivarfit::source {

/// What a C or Objective-C header gives to the files that include it, and what it takes from others, told
/// from its words alone. Views point into its text.
struct HeaderNames {
  /// Macros, classes, protocols, typedefs, tags, enumerators and constants. A category declares nothing.
  std::vector<std::string_view> declared;
  /// The names that it uses only before a `*` or after @class, for which a class needs no @interface.
  std::vector<std::string_view> pointed_at;
  std::vector<std::string_view> used;
};

HeaderNames names_in_header(std::string_view text);

}  // namespace ivarfit::source
