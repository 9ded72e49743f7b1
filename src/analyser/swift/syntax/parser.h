#pragma once

#include <string>
#include <string_view>

#include "swift/syntax/conditions.h"
#include "swift/syntax/tree.h"

namespace ivarfit::swift::syntax {

/// Reads the declarations of a .swift or .swiftinterface file, and skips bodies. What does not parse is
/// listed in File::faults. Throws only for nesting past the limit.
File parse_file(std::string path, std::string text, const Build& build);

/// Whether pasted text is Swift and could not be C: it declares a `var`, a `let`, a `func` or an enum's
/// `case`.
bool is_plainly_swift(std::string_view text);

}  // namespace ivarfit::swift::syntax
