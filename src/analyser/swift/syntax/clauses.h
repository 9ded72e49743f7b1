#pragma once

#include <optional>
#include <vector>

#include "swift/syntax/cursor.h"
#include "swift/syntax/tree.h"

// The parts of declarations. Those that return false, or nothing, found text that does not parse.
namespace ivarfit::swift::syntax {

/// At an @.
std::optional<Attribute> parse_attribute(Cursor& cursor);

/// Moves past a modifier, if there is one, and records it. A property has room for them all.
bool accept_modifier(Cursor& cursor, Property& into);

/// Records the name at the cursor and its position, and moves past it.
bool parse_name(Cursor& cursor, Head& into);

/// After `var` or `let`. Appends a copy of `shared` for each name.
bool parse_bindings(Cursor& cursor, const Property& shared, std::vector<Property>& into);

/// After `case`.
bool parse_cases(Cursor& cursor, const Head& shared, std::vector<Case>& into);

/// After `func`, or at `init`; to the end of the body.
bool parse_function(Cursor& cursor, Function& into);

/// After `typealias` or `associatedtype`.
bool parse_alias(Cursor& cursor, Alias& into);

/// After `struct` or its like; up to the brace.
bool parse_type_header(Cursor& cursor, TypeDeclaration& into);

}  // namespace ivarfit::swift::syntax
