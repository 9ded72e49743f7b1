#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>

#include "source/text/words.h"

namespace ivarfit::fix {

inline bool is_opening(const source::Word& word) { return is_one_of(word, {"{", "(", "["}); }
inline bool is_closing(const source::Word& word) { return is_one_of(word, {"}", ")", "]"}); }

/// The index after the word at `index`, or after the whole bracket that it opens.
inline std::size_t step_over(source::Words words, std::size_t index) {
  for (std::size_t depth = 0; index < words.size();) {
    const source::Word& word = words[index++];
    if (is_opening(word)) ++depth;
    if (is_closing(word) && depth != 0) --depth;
    if (depth == 0) break;
  }
  return index;
}

/// The index of the brace that is open at `index`, or SIZE_MAX.
inline std::size_t enclosing_brace(source::Words words, std::size_t index) {
  for (std::size_t depth = 0; index-- > 0;) {
    if (words[index] == "}") ++depth;
    if (words[index] != "{") continue;
    if (depth == 0) return index;
    --depth;
  }
  return SIZE_MAX;
}

/// The same, for a bracket of any kind.
inline std::size_t enclosing_bracket(source::Words words, std::size_t index) {
  for (std::size_t depth = 0; index-- > 0;) {
    if (is_closing(words[index])) ++depth;
    if (!is_opening(words[index])) continue;
    if (depth == 0) return index;
    --depth;
  }
  return SIZE_MAX;
}

/// "Point" for "geometry::Point<float>".
inline std::string_view plain_name(std::string_view name) {
  name = name.substr(0, name.find('<'));
  return name.substr(name.find_last_of(':') + 1);
}

}  // namespace ivarfit::fix
