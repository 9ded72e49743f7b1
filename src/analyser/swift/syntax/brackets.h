#pragma once

#include <string_view>

#include "swift/syntax/tokens.h"

namespace ivarfit::swift::syntax {

/// Sets each opening bracket's partner. If they do not all pair up, the top-level declarations at fault are
/// mended and marked as damage. Damage that the lexer found grows to its top-level declaration too.
void pair_brackets(Tokens& tokens, std::string_view text);

}  // namespace ivarfit::swift::syntax
