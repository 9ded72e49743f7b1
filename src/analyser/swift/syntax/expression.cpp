#include "swift/syntax/expression.h"

#include <array>
#include <utility>

#include "swift/syntax/closures.h"
#include "swift/syntax/extent.h"
#include "swift/syntax/types.h"

namespace ivarfit::swift::syntax {
namespace {

/// Each suffix, operator or level counts, since the tree is walked by recursion.
constexpr unsigned deepest_expression = 100;

/// The higher, the tighter. 0 for an operator that the standard library does not have.
int precedence_of(Text name) {
  static constexpr std::array<std::pair<Text, int>, 27> table{
      {{"||", 2},  {"&&", 3}, {"==", 4},  {"!=", 4},  {"<", 4}, {">", 4},  {"<=", 4},  {">=", 4},  {"===", 4},
       {"!==", 4}, {"??", 5}, {"...", 7}, {"..<", 7}, {"+", 8}, {"-", 8},  {"|", 8},   {"^", 8},   {"&+", 8},
       {"&-", 8},  {"*", 9},  {"/", 9},   {"%", 9},   {"&", 9}, {"&*", 9}, {"<<", 10}, {">>", 10}, {"?", 1}}};
  const auto* const found = std::ranges::find(table, name, &std::pair<Text, int>::first);
  return found == table.end() ? 0 : found->second;
}
constexpr int precedence_of_casts = 6;

class ExpressionParser {
  using Form = Expression::Form;

 public:
  ExpressionParser(Cursor& cursor, unsigned depth) : cursor_(cursor), depth_(depth) {}

  Expression sequence(int lowest = 1) {
    if (depth_ > deepest_expression) return {};
    if (cursor_.accept("try")) {
      const bool makes_optional = cursor_.touches('?');
      if (makes_optional || cursor_.touches('!')) cursor_.skip();
      return makes_optional ? make(Form::made_optional, nested(lowest)) : nested(lowest);
    }
    if (cursor_.accept("await")) return nested(lowest);
    Expression left = prefixed();
    while (depth_ <= deepest_expression) {
      if (cursor_.is_any({"as", "is"}) && lowest <= precedence_of_casts) {
        left = cast();
        continue;
      }
      Cursor ahead = cursor_;
      const Text name = take_operator(ahead);
      const int precedence = precedence_of(name);
      if (precedence < lowest) break;
      cursor_ = ahead;
      left = name == "?" ? choice() : make(Form::operation, std::move(left), name);
      if (name != "?") left.parts.push_back(nested(name == "??" ? precedence : precedence + 1));
    }
    return left;
  }

 private:
  Expression nested(int lowest) { return ExpressionParser(cursor_, depth_ + 1).sequence(lowest); }

  Expression make(Form form, Expression first, Text name = {}) {
    ++depth_;
    Expression made{.form = form, .name = name};
    made.parts.push_back(std::move(first));
    return made;
  }

  static Text take_operator(Cursor& cursor) {
    const Cursor start = cursor;
    if (cursor.accept("...")) return cursor.since(start);
    if (cursor.is('.') && cursor.following().touches('.')) cursor = cursor.following().following();
    while (cursor.is(Token::Kind::symbol) && (cursor == start || !cursor.token().follows_space))
      cursor.skip();
    return cursor.since(start);
  }

  Expression choice() {
    Expression both = make(Form::choice, nested(1));
    if (!cursor_.accept(':')) return {};
    both.parts.push_back(nested(1));
    return both;
  }

  Expression cast() {
    const bool is_test = cursor_.is("is");
    cursor_.skip();
    const bool may_fail = cursor_.touches('?');
    if (may_fail || cursor_.touches('!')) cursor_.skip();
    std::optional<TypeSyntax> type = parse_type(cursor_);
    if (!type) return {};
    if (is_test) return {Form::boolean};
    Expression typed{.form = Form::typed, .types = {std::move(*type)}};
    return may_fail ? make(Form::made_optional, std::move(typed)) : typed;
  }

  Expression prefixed() {
    if (cursor_.accept('\\')) return make(Form::key_path, suffixed());
    if (!cursor_.is(Token::Kind::symbol)) return suffixed();
    const Text name = take_operator(cursor_);
    return make(Form::operation, suffixed(), name);
  }

  Expression suffixed() {
    Expression value = primary();
    bool is_chain = false;
    while (depth_ <= deepest_expression) {
      if (cursor_.is('.') &&
          (cursor_.following().is_name() || cursor_.following().is(Token::Kind::integer))) {
        cursor_.skip();
        value = named(make(Form::member, std::move(value)));
      } else if (cursor_.touches('(') && holds_only_labels(cursor_)) {
        cursor_.skip();
        value = {.form = Form::closure, .name = "("};
      } else if ((cursor_.is('(') || cursor_.is('[')) && !cursor_.starts_line()) {
        value = make(cursor_.is('(') ? Form::call : Form::subscript, std::move(value));
        read_list(value);
      } else if (cursor_.is('{') && !is_observer_block(cursor_)) {
        add_trailing_closures(value);
      } else if ((cursor_.touches('!') || cursor_.touches('?')) && !cursor_.following().touches('=')) {
        is_chain = is_chain || cursor_.is('?');
        value = make(cursor_.is('?') ? Form::chained : Form::forced, std::move(value));
        cursor_.skip();
      } else {
        break;
      }
    }
    return is_chain ? make(Form::made_optional, std::move(value)) : value;
  }

  void add_trailing_closures(Expression& callee) {
    if (callee.form != Form::call) callee = make(Form::call, std::move(callee));
    callee.parts.push_back(closure());
    callee.parts.back().label = "{";
    while (cursor_.is_name() && cursor_.following().is(':') && cursor_.following().following().is('{')) {
      callee.parts.push_back({.form = Form::closure, .label = cursor_.name()});
      cursor_ = cursor_.following().following().following();
    }
  }

  Expression named(Expression value) {
    value.name = cursor_.name();
    cursor_.skip();
    if (cursor_.touches('<'))
      value.types = parse_generic_arguments(cursor_).value_or(std::vector<TypeSyntax>());
    return value;
  }

  Expression leaf(Form form) {
    Expression value{.form = form, .name = cursor_.text()};
    cursor_.skip();
    return value;
  }

  Expression primary() {
    if (cursor_.is(Token::Kind::integer)) return leaf(Form::integer);
    if (cursor_.is(Token::Kind::floating)) return leaf(Form::floating);
    if (cursor_.is(Token::Kind::string)) return leaf(Form::string);
    if (cursor_.is(Token::Kind::regex)) return leaf(Form::regex);
    if (cursor_.is_any({"true", "false"})) return leaf(Form::boolean);
    if (cursor_.is("nil")) return leaf(Form::nil);
    if (cursor_.is('{')) return closure();
    if (cursor_.is('(') || cursor_.is('[')) return bracketed();
    if (cursor_.is(Token::Kind::pound_word)) {
      Expression macro = leaf(Form::macro);
      if (cursor_.touches('(')) cursor_.skip();
      return macro;
    }
    if (cursor_.is('.') && cursor_.following().is_name()) {
      cursor_.skip();
      return named({Form::implicit_member});
    }
    return cursor_.is_name() ? named({Form::name}) : Expression();
  }

  Expression bracketed() {
    // In `[String: Any?]()` the brackets are a type, and no literal.
    if (Cursor ahead = cursor_; cursor_.is('[') && cursor_.following().touches('(')) {
      if (std::optional<TypeSyntax> type = parse_type(ahead); type && ahead.accept('(')) {
        cursor_ = ahead;
        return {.form = Form::typed, .types = {std::move(*type)}};
      }
    }
    Expression list{cursor_.is('(') ? Form::tuple : Form::array};
    read_list(list);
    if (list.form != Form::tuple || list.parts.size() != 1 || !list.parts[0].label.empty()) return list;
    return std::move(list.parts[0]);
  }

  void read_list(Expression& list) {
    const bool has_keys = list.form == Form::array;
    for (Cursor inside = cursor_.enter(); !inside.done(); inside.skip()) {
      Text label;
      if (!has_keys && inside.is_name() && inside.following().is(':')) {
        label = inside.name();
        inside = inside.following().following();
      }
      Expression element = ExpressionParser(inside, depth_ + 1).sequence();
      if (has_keys && inside.is(':')) {
        list.form = Form::dictionary;
      } else if (!inside.done() && !inside.is(',')) {
        element = {};
        skip_to_comma(inside);
      }
      element.label = label;
      list.parts.push_back(std::move(element));
    }
  }

  Expression closure() {
    const ClosureResult result = result_of_closure(cursor_);
    cursor_.skip();
    Expression made{.form = Form::closure, .name = result.has_parameters ? "(" : ""};
    if (result.type) {
      made.parts.push_back({.form = Form::typed, .types = {*result.type}});
    } else if (result.value) {
      Cursor inside = *result.value;
      Expression value = ExpressionParser(inside, depth_ + 1).sequence();
      if (inside.ends_statement() && !mentions_any(value, result.locals)) {
        forget(value, result.locals);
        made.parts.push_back(std::move(value));
      }
    }
    return made;
  }

  /// A local name among a call's arguments must not be taken for an outer one.
  static void forget(Expression& value, const std::vector<Text>& names) {
    if (value.form == Form::name && std::ranges::count(names, value.name) > 0) value.form = Form::other;
    for (Expression& part : value.parts) forget(part, names);
  }

  /// `f(a:b:)` names a function, and does not call it.
  static bool holds_only_labels(Cursor cursor) {
    Cursor inside = cursor.enter();
    if (inside.done()) return false;
    while (inside.is_name() && inside.following().is(':')) inside = inside.following().following();
    return inside.done();
  }

  /// Whether its type may come from one of `names`. A call's arguments do not count.
  static bool mentions_any(const Expression& value, const std::vector<Text>& names) {
    if (value.form == Form::name) return std::ranges::count(names, value.name) > 0;
    if (value.form == Form::call) return mentions_any(value.parts[0], names);
    return std::ranges::any_of(value.parts,
                               [&](const Expression& part) { return mentions_any(part, names); });
  }

  Cursor& cursor_;
  unsigned depth_;
};

}  // namespace

Expression parse_expression(Text text) {
  const Tokens tokens = tokenise(text);
  Cursor cursor(text, tokens.list);
  Expression value = ExpressionParser(cursor, 0).sequence();
  return cursor.done() ? value : Expression();
}

}  // namespace ivarfit::swift::syntax
