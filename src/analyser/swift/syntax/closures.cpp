#include "swift/syntax/closures.h"

#include <algorithm>
#include <utility>

#include "swift/syntax/extent.h"
#include "swift/syntax/types.h"

namespace ivarfit::swift::syntax {
namespace {

/// Every name from `cursor` up to `end`, inside brackets too.
void add_names(Cursor cursor, const Cursor& end, std::vector<Text>& names) {
  std::vector<Cursor> waiting{cursor};
  while (!waiting.empty()) {
    cursor = waiting.back();
    waiting.pop_back();
    while (!cursor.done() && cursor != end) {
      if (cursor.is_name() && !cursor.is("self")) names.push_back(cursor.name());
      cursor.is(Token::Kind::open) ? waiting.push_back(cursor.enter()) : cursor.skip();
    }
  }
}

bool holds_return(const Cursor& block) {
  std::vector<Text> names;
  add_names(block, block.following(), names);
  return std::ranges::count(names, "return") > 0;
}

bool has_directive(Cursor inside) {
  while (!inside.done() && !inside.is("#if")) inside.skip();
  return !inside.done();
}

/// Moves to the closure's own `return`, past the declarations that are still in force there.
/// False if there is none, or if a statement before it may return.
bool find_first_return(Cursor& inside, std::vector<Text>& locals, std::vector<Cursor>& declarations) {
  for (bool in_head = false; !inside.done() && !inside.is("return"); inside.skip()) {
    if (in_head && inside.is('{') && holds_return(inside)) return false;
    in_head = inside.is_any({"if", "guard", "while", "for", "switch", "else", "do", "catch", "repeat"}) ||
              (in_head && !inside.is('{'));
    if (!inside.is_any({"let", "var", "func", "struct", "enum", "class", "typealias"})) continue;
    add_names(inside.following(), inside.following().following(), locals);
    if (!in_head && inside.is_any({"let", "var"})) declarations.push_back(inside.following());
  }
  return inside.accept("return");
}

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
  add_names(cursor, ahead, result.locals);
  cursor = ahead;
  result.has_parameters = has_parameters;
  result.type = std::move(type);
}

}  // namespace

ClosureResult result_of_closure(Cursor cursor) {
  ClosureResult result;
  Cursor inside = cursor.enter();
  read_closure_signature(inside, result);
  if (result.type || has_directive(inside)) return result;
  if (Cursor end = inside; !inside.done() && !inside.is("return")) {
    skip_expression(end);
    if (end.done()) {
      result.value = inside;
      return result;
    }
  }
  // A closure with no stated result has the type of its first `return`, and the others must agree with it.
  std::vector<Cursor> declarations;
  if (!find_first_return(inside, result.locals, declarations)) return result;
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
