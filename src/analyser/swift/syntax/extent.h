#pragma once

#include "swift/syntax/cursor.h"

// Finding where an expression or a statement ends, without understanding it.
namespace ivarfit::swift::syntax {

/// Past an initial value: to a comma, a semicolon, a block of observers, or a line that does not continue it.
void skip_expression(Cursor& cursor);

/// To the next comma of a list, or its end.
void skip_to_comma(Cursor& cursor);

/// Past at least one token, to a semicolon or the next line.
void skip_rest_of_line(Cursor& cursor);

/// At a brace: whether it holds `willSet` or `didSet`.
bool is_observer_block(Cursor cursor);

}  // namespace ivarfit::swift::syntax
