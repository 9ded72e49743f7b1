#pragma once

#include <string_view>

namespace ivarfit::runtime {

/// Qualifiers that may stand before a type: const, in, out and the like, and _Atomic.
inline constexpr std::string_view type_qualifiers = "rnNoORVA";

/// Removes the first type from `encoding`, with its qualifiers, and returns it.
/// A malformed type runs to the end of the text.
std::string_view take_type(std::string_view& encoding);

}  // namespace ivarfit::runtime
