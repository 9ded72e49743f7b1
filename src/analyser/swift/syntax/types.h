#pragma once

#include <optional>
#include <vector>

#include "swift/syntax/cursor.h"
#include "swift/syntax/tree.h"

// The grammar of types. Each function returns nothing where the text is not what it reads.
namespace ivarfit::swift::syntax {

std::optional<TypeSyntax> parse_type(Cursor& cursor);

/// All of `text` as one type.
std::optional<TypeSyntax> parse_type(Text text);

/// `A.B<C>`, as in an attribute.
std::optional<TypeSyntax> parse_named_type(Cursor& cursor);

/// `<A, B>`. The cursor moves only if it succeeds.
std::optional<std::vector<TypeSyntax>> parse_generic_arguments(Cursor& cursor);

/// `(a: A, b c: B = 1)`: a function's parameters, or a case's payload.
std::optional<std::vector<Parameter>> parse_parameters(Cursor& cursor);

/// Past `async`, `throws(E)` and their like.
void skip_effects(Cursor& cursor);

}  // namespace ivarfit::swift::syntax
