#include "swift/syntax/types.h"

#include <iterator>
#include <utility>

#include "swift/syntax/extent.h"

namespace ivarfit::swift::syntax {
namespace {

/// Each suffix or level counts, since the tree is walked by recursion.
constexpr unsigned deepest_type = 64;

class TypeParser {
  using Form = TypeSyntax::Form;
  using Result = std::optional<TypeSyntax>;

 public:
  TypeParser(Cursor& cursor, unsigned depth) : cursor_(cursor), start_(cursor), depth_(depth) {}

  Result type() {
    if (depth_ > deepest_type) return {};
    const Text convention = skip_attributes_and_specifiers();
    for (const auto& [word, form] : {std::pair{"any", Form::existential},
                                     {"some", Form::opaque},
                                     {"repeat", Form::pack},
                                     {"each", Form::pack}}) {
      if (!is_prefix(word)) continue;
      cursor_.skip();
      return wrap(form, nested(cursor_));
    }
    Result result = composition();
    if (result && result->form == Form::function && !convention.empty()) result->name = convention;
    return result;
  }

  Result named() {
    Result type = name({});
    while (type && cursor_.touches('.') && cursor_.following().is_name()) {
      cursor_.skip();
      type = name(std::move(type));
    }
    return type;
  }

  std::optional<std::vector<TypeSyntax>> generic_arguments() {
    Cursor ahead = cursor_;
    if (!ahead.accept('<')) return {};
    std::vector<TypeSyntax> arguments;
    while (!ahead.accept('>')) {
      Result argument = nested(ahead);
      if (!argument || (!ahead.accept(',') && !ahead.is('>'))) return {};
      arguments.push_back(std::move(*argument));
    }
    cursor_ = ahead;
    return arguments;
  }

  std::optional<std::vector<Parameter>> parameters() {
    std::vector<Parameter> all;
    for (Cursor inside = cursor_.enter(); !inside.done();) {
      const Text label = take_labels(inside);
      Result type = nested(inside);
      if (!type) return {};
      const bool is_variadic = inside.accept("...");
      const bool has_default = inside.accept('=');
      if (has_default) skip_to_comma(inside);
      if (!inside.accept(',') && !inside.done()) return {};
      type->label = label;
      all.push_back({label, std::move(*type), is_variadic || has_default});
    }
    return all;
  }

 private:
  Result nested(Cursor& cursor) const { return TypeParser(cursor, depth_ + 1).type(); }

  Result make(Form form, std::vector<TypeSyntax> parts, Text name = {}) {
    if (++depth_ > deepest_type) return {};
    return TypeSyntax{.form = form, .text = cursor_.since(start_), .name = name, .parts = std::move(parts)};
  }

  Result wrap(Form form, Result inner) {
    if (!inner) return {};
    std::vector<TypeSyntax> parts;
    parts.push_back(std::move(*inner));
    return make(form, std::move(parts));
  }

  /// A contextual keyword is one only if a type follows it.
  [[nodiscard]] bool is_prefix(Text word) const {
    if (!cursor_.is(word)) return false;
    const Cursor after = cursor_.following();
    return !after.starts_line() &&
           (after.is_name() || after.is('(') || after.is('[') || after.is('@') || after.is('~'));
  }

  /// Returns the calling convention, if one is stated.
  Text skip_attributes_and_specifiers() {
    Text convention;
    for (;;) {
      if (cursor_.accept('@')) {
        const bool is_convention = cursor_.is("convention");
        cursor_.skip();
        while (cursor_.touches('.')) cursor_ = cursor_.following().following();
        if (is_convention && cursor_.is('(')) {
          convention = cursor_.enter().text();
        } else if (cursor_.touches('(') && !cursor_.following().is_any({"->", "async", "throws"})) {
          cursor_.skip();
        }
      } else if (cursor_.is_any({"inout", "borrowing", "consuming", "sending", "isolated", "nonisolated",
                                 "__owned", "__shared", "_const"}) &&
                 is_prefix(cursor_.text())) {
        const bool takes_argument = cursor_.is("nonisolated");
        cursor_.skip();
        if (takes_argument && cursor_.touches('(')) cursor_.skip();
      } else {
        return convention;
      }
    }
  }

  /// Past `label:` or `label name:`, and the attributes before them.
  static Text take_labels(Cursor& cursor) {
    Cursor ahead = cursor;
    while (ahead.accept('@')) {
      TypeParser(ahead, deepest_type / 2).named();
      if (ahead.touches('(')) ahead.skip();
    }
    if (!ahead.is_name()) return {};
    const Text label = ahead.name();
    ahead.skip();
    if (ahead.is_name()) ahead.skip();
    if (!ahead.accept(':')) return {};
    cursor = ahead;
    return label == "_" ? Text() : label;
  }

  Result composition() {
    Result first = suffixed();
    if (!first || !cursor_.is('&') || cursor_.following().touches('&')) return first;
    std::vector<TypeSyntax> parts;
    parts.push_back(std::move(*first));
    while (cursor_.accept('&')) {
      if (is_prefix("any")) cursor_.skip();
      Result part = TypeParser(cursor_, depth_ + 1).suffixed();
      if (!part) return {};
      parts.push_back(std::move(*part));
    }
    return make(Form::composition, std::move(parts));
  }

  Result suffixed() {
    Result type = primary();
    while (type) {
      if (cursor_.touches('?') || cursor_.touches('!')) {
        const bool unwraps_itself = cursor_.is('!');
        cursor_.skip();
        type = wrap(Form::optional, std::move(type));
        if (type) type->unwraps_itself = unwraps_itself;
      } else if (cursor_.is('.') && cursor_.following().is_name()) {
        cursor_.skip();
        type = member(std::move(type));
      } else {
        break;
      }
    }
    return type;
  }

  Result member(Result base) {
    if (cursor_.accept("Type")) return wrap(Form::metatype, std::move(base));
    if (cursor_.accept("Protocol")) return wrap(Form::protocol_metatype, std::move(base));
    return name(std::move(base));
  }

  Result name(Result base) {
    if (!cursor_.is_name()) return {};
    const Text word = cursor_.name();
    cursor_.skip();
    std::vector<TypeSyntax> parts;
    if (base) parts.push_back(std::move(*base));
    if (cursor_.is('<') && !cursor_.starts_line()) {
      auto arguments = generic_arguments();
      if (arguments) std::ranges::move(*arguments, std::back_inserter(parts));
    }
    Result type = make(base ? Form::member : Form::name, std::move(parts), word);
    // `Module::Name` selects a module, as `Module.Name` does.
    if (!type || !cursor_.touches(':') || !cursor_.following().touches(':')) return type;
    cursor_ = cursor_.following().following();
    return name(std::move(type));
  }

  Result primary() {
    if (cursor_.is('(')) return tuple_or_function();
    if (cursor_.is('[')) return collection();
    if (cursor_.accept('~')) return wrap(Form::suppressed, nested(cursor_));
    if (cursor_.is_any(
            {"var", "let", "func", "struct", "enum", "case", "init", "static", "private", "public"}))
      return {};
    const Text number = cursor_.text();
    return cursor_.accept(Token::Kind::integer) ? make(Form::number, {}, number) : name({});
  }

  Result tuple_or_function() {
    auto elements = parameters();
    if (!elements) return {};
    std::vector<TypeSyntax> parts;
    for (Parameter& element : *elements) parts.push_back(std::move(element.type));
    Cursor ahead = cursor_;
    skip_effects(ahead);
    if (ahead.accept("->")) {
      cursor_ = ahead;
      Result result = nested(cursor_);
      if (!result) return {};
      parts.push_back(std::move(*result));
      return make(Form::function, std::move(parts));
    }
    if (parts.size() != 1) return make(Form::tuple, std::move(parts));
    parts[0].text = cursor_.since(start_);
    return std::move(parts[0]);
  }

  Result collection() {
    Cursor inside = cursor_.enter();
    Result first = nested(inside);
    inside.accept(',');
    if (!first || inside.done()) return wrap(Form::array, std::move(first));
    const Form form = inside.is(':') ? Form::dictionary : Form::inline_array;
    Result second = inside.accept(':') || inside.accept("of") ? nested(inside) : Result();
    if (!second || !inside.done()) return {};
    std::vector<TypeSyntax> parts;
    parts.push_back(std::move(*first));
    parts.push_back(std::move(*second));
    return make(form, std::move(parts));
  }

  Cursor& cursor_;
  Cursor start_;
  unsigned depth_;
};

}  // namespace

std::optional<TypeSyntax> parse_type(Cursor& cursor) { return TypeParser(cursor, 0).type(); }

std::optional<TypeSyntax> parse_type(Text text) {
  const Tokens tokens = tokenise(text);
  Cursor cursor(text, tokens.list);
  std::optional<TypeSyntax> type = parse_type(cursor);
  return cursor.done() && tokens.damage.empty() ? type : std::nullopt;
}

std::optional<TypeSyntax> parse_named_type(Cursor& cursor) { return TypeParser(cursor, 0).named(); }

std::optional<std::vector<TypeSyntax>> parse_generic_arguments(Cursor& cursor) {
  return TypeParser(cursor, 0).generic_arguments();
}

std::optional<std::vector<Parameter>> parse_parameters(Cursor& cursor) {
  return TypeParser(cursor, 0).parameters();
}

void skip_effects(Cursor& cursor) {
  while (cursor.is_any({"async", "throws", "rethrows", "reasync"})) {
    cursor.skip();
    if (cursor.touches('(')) cursor.skip();
  }
}

}  // namespace ivarfit::swift::syntax
