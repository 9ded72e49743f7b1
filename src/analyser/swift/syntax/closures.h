#pragma once

#include <optional>
#include <vector>

#include "swift/syntax/cursor.h"
#include "swift/syntax/tree.h"

namespace ivarfit::swift::syntax {

/// Where to learn what a closure returns. It has at most one of `type` and `value`.
struct ClosureResult {
  bool has_parameters = false;
  /// From its signature, or from the declaration of the variable that it returns.
  std::optional<TypeSyntax> type;
  /// At its only expression, the one that it returns, or the initial value of the variable that it returns.
  std::optional<Cursor> value;
  /// The variables that it declares, which hide others of their names.
  std::vector<Text> locals;
};

/// At the closure's brace.
ClosureResult result_of_closure(Cursor cursor);

}  // namespace ivarfit::swift::syntax
