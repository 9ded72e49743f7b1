#pragma once

#include <string>

#include "swift/syntax/conditions.h"
#include "swift/syntax/tree.h"

namespace ivarfit::swift::syntax {

/// Reads the declarations of a .swift or .swiftinterface file, and skips bodies. What does not parse is
/// listed in File::faults. Throws only for nesting past the limit.
File parse_file(std::string path, std::string text, const Build& build);

}  // namespace ivarfit::swift::syntax
