#include "swift/syntax/extent.h"

#include "swift/syntax/types.h"

namespace ivarfit::swift::syntax {
namespace {

/// Past one token or pair of brackets, and the generic arguments after a name, whose commas end nothing.
void skip_term(Cursor& cursor) {
  const bool is_name = cursor.is_name();
  cursor.skip();
  if (is_name && cursor.touches('<')) parse_generic_arguments(cursor);
}

/// At `#if`: whether its first branch goes on with `.member`.
bool is_postfix_condition(Cursor cursor) {
  if (!cursor.is("#if")) return false;
  skip_rest_of_line(cursor);
  return cursor.is('.');
}

void skip_conditional_block(Cursor& cursor) {
  std::size_t depth = 0;
  do {
    if (cursor.is("#if")) ++depth;
    if (cursor.is("#endif")) --depth;
    cursor.skip();
  } while (depth > 0 && !cursor.done());
}

bool continues_expression(const Cursor& cursor) {
  return cursor.is(Token::Kind::symbol) || cursor.is_any({".", "...", ":", "{", "as", "is", "else"});
}

}  // namespace

void skip_expression(Cursor& cursor) {
  bool needs_operand = true;
  // The conditions of an `if` expression are parted by commas.
  bool in_conditions = false;
  while (!cursor.done() && !cursor.is(';') && (in_conditions || !cursor.is(','))) {
    if (is_postfix_condition(cursor)) {
      skip_conditional_block(cursor);
      continue;
    }
    if (cursor.starts_line() && !needs_operand && !continues_expression(cursor)) return;
    if (cursor.starts_line() && cursor.is_any({"var", "let", "func", "@"}) && !in_conditions) return;
    if (cursor.is('{') && is_observer_block(cursor)) return;
    in_conditions = cursor.is("if") || (in_conditions && !cursor.is('{'));
    if (cursor.is(Token::Kind::symbol)) {
      // An operator with a space before it is infix; one without is postfix, or part of the same operator.
      needs_operand = needs_operand || cursor.token().follows_space;
    } else {
      needs_operand = cursor.is_any({".", ":", ",", "try", "await", "as", "is", "else"});
    }
    const bool is_member = cursor.is('.') && cursor.following().is_name();
    if (is_member) {
      cursor.skip();
      needs_operand = false;
    }
    skip_term(cursor);
  }
}

void skip_to_comma(Cursor& cursor) {
  while (!cursor.done() && !cursor.is(',')) skip_term(cursor);
}

void skip_rest_of_line(Cursor& cursor) {
  cursor.skip();
  while (!cursor.ends_statement()) cursor.skip();
}

bool is_observer_block(Cursor cursor) {
  Cursor inside = cursor.enter();
  while (inside.accept('@')) {
    inside.skip();
    if (inside.touches('(')) inside.skip();
  }
  if (inside.is_any({"mutating", "nonmutating"})) inside.skip();
  if (!inside.accept("willSet") && !inside.accept("didSet")) return false;
  inside.accept('(');
  return inside.is('{');
}

}  // namespace ivarfit::swift::syntax
