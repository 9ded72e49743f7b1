#include "swift/syntax/closures.h"

#include <algorithm>
#include <utility>

#include "swift/syntax/extent.h"
#include "swift/syntax/types.h"

namespace ivarfit::swift::syntax {
namespace {

/// Moves past `[captures] (parameters) -> Result in`, if the closure starts so.
void read_closure_signature(Cursor& cursor, ClosureResult& result) {
  Cursor ahead = cursor;
  while (ahead.accept('@')) ahead.skip();
  ahead.accept('[');
  const bool has_parameters = ahead.is('(') ? !ahead.enter().done() : ahead.is_name() && !ahead.is("in");
  while ((ahead.is_name() && !ahead.is_any({"in", "for", "let", "var", "async", "throws"})) || ahead.is(','))
    ahead.skip();
  skip_effects(ahead);
  std::optional<TypeSyntax> type = ahead.accept("->") ? parse_type(ahead) : std::nullopt;
  if (!ahead.accept("in")) return;
  cursor = ahead;
  result.has_parameters = has_parameters;
  result.type = std::move(type);
}

}  // namespace

ClosureResult result_of_closure(Cursor cursor) {
  ClosureResult result;
  Cursor inside = cursor.enter();
  read_closure_signature(inside, result);
  if (result.type) return result;
  if (Cursor end = inside; !inside.done() && !inside.is("return")) {
    skip_expression(end);
    if (end.done()) {
      result.value = inside;
      return result;
    }
  }
  // A closure with no stated result has the type of its first `return`, and the others must agree with it.
  std::vector<Cursor> declarations;
  for (bool in_condition = false; !inside.done() && !inside.is("return"); inside.skip()) {
    in_condition = inside.is_any({"if", "guard", "while", "for"}) || (in_condition && !inside.is('{'));
    if (!inside.is_any({"let", "var"})) continue;
    result.locals.push_back(inside.following().name());
    if (!in_condition) declarations.push_back(inside.following());
  }
  if (!inside.accept("return")) return result;
  const auto declaration = std::ranges::find(declarations, inside.name(), &Cursor::name);
  if (declaration == declarations.end() || !inside.following().ends_statement()) {
    result.value = inside;
    return result;
  }
  Cursor after_name = declaration->following();
  if (after_name.accept(':')) {
    result.type = parse_type(after_name);
  } else if (after_name.accept('=')) {
    result.value = after_name;
  }
  return result;
}

}  // namespace ivarfit::swift::syntax
