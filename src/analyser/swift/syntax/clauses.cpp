#include "swift/syntax/clauses.h"

#include <span>
#include <utility>

#include "swift/syntax/extent.h"
#include "swift/syntax/types.h"

namespace ivarfit::swift::syntax {
namespace {

bool is_modifier_word(const Cursor& cursor) {
  return cursor.is_any({"private",     "fileprivate", "internal",  "package",     "public",   "open",
                        "static",      "final",       "lazy",      "weak",        "unowned",  "override",
                        "indirect",    "dynamic",     "required",  "convenience", "optional", "mutating",
                        "nonmutating", "nonisolated", "isolated",  "distributed", "prefix",   "postfix",
                        "infix",       "consuming",   "borrowing", "__consuming", "_const",   "class"});
}

/// Most modifiers are ordinary names elsewhere, and `class` may start a class.
bool precedes_declaration(const Cursor& modifier, const Cursor& after) {
  if (modifier.is("class"))
    return after.is_any({"var", "let", "func", "subscript", "typealias"}) ||
           (is_modifier_word(after) && after.following().is_name());
  return after.is(Token::Kind::word) || after.is('@') || after.is(Token::Kind::pound_word);
}

void record_modifier(const Cursor& word, Text argument, Property& into) {
  if (argument == "set") return;
  if (word.is_any({"private", "fileprivate"})) into.access = Access::file_only;
  if (word.is("internal")) into.access = Access::internal;
  if (word.is_any({"public", "open", "package"})) into.access = Access::exported;
  if (word.is_any({"static", "class"})) into.is_static = true;
  if (word.is("indirect")) into.is_indirect = true;
  if (word.is("distributed")) into.is_distributed = true;
  if (word.is("lazy")) into.is_lazy = true;
  if (word.is("override")) into.is_override = true;
  if (word.is("weak")) into.ownership = Ownership::weak;
  if (word.is("unowned"))
    into.ownership = argument == "unsafe" ? Ownership::unowned_unsafe : Ownership::unowned;
}

bool parse_type_list(Cursor& cursor, std::vector<TypeSyntax>& into) {
  do {
    std::optional<TypeSyntax> type = parse_type(cursor);
    if (!type) return false;
    into.push_back(std::move(*type));
  } while (cursor.accept(',') && !cursor.is('{'));
  return true;
}

bool parse_generic_parameters(Cursor& cursor, std::vector<GenericParameter>& into) {
  if (!cursor.accept('<')) return true;
  while (!cursor.accept('>')) {
    while (cursor.is('@') && parse_attribute(cursor)) continue;
    if (cursor.is_any({"each", "let"}) && cursor.following().is_name()) cursor.skip();
    if (!cursor.is_name()) return false;
    into.push_back({cursor.name(), {}});
    cursor.skip();
    if (cursor.accept(':')) {
      std::optional<TypeSyntax> constraint = parse_type(cursor);
      if (!constraint) return false;
      into.back().constraints.push_back(std::move(*constraint));
    }
    if (!cursor.accept(',') && !cursor.is('>')) return false;
  }
  return true;
}

/// `of_self` receives what `Self` must conform to.
bool parse_where_clause(Cursor& cursor, std::vector<GenericParameter>& generics,
                        std::vector<TypeSyntax>* of_self = nullptr) {
  if (!cursor.accept("where")) return true;
  do {
    const std::optional<TypeSyntax> subject = parse_type(cursor);
    const bool conforms = cursor.accept(':');
    while (cursor.accept('=')) continue;
    std::optional<TypeSyntax> other = parse_type(cursor);
    if (!subject || !other) return false;
    if (!conforms || subject->form != TypeSyntax::Form::name) continue;
    const auto parameter = std::ranges::find(generics, subject->name, &GenericParameter::name);
    if (parameter != generics.end()) {
      parameter->constraints.push_back(std::move(*other));
    } else if (of_self && subject->name == "Self") {
      of_self->push_back(std::move(*other));
    }
  } while (cursor.accept(',') && !cursor.is('{'));
  return true;
}

/// A name, or a tuple of patterns.
bool parse_pattern(Cursor& cursor, Property property, std::vector<Property>& into) {
  if (!cursor.is('(')) {
    if (!parse_name(cursor, property)) return false;
    if (property.name != "_") into.push_back(std::move(property));
    return true;
  }
  property.tuple_path.push_back(0);
  for (Cursor inside = cursor.enter(); !inside.done(); ++property.tuple_path.back()) {
    if (inside.following().is(':')) inside = inside.following().following();
    if (!parse_pattern(inside, property, into) || (!inside.accept(',') && !inside.done())) return false;
  }
  return true;
}

const TypeSyntax* element_at(const TypeSyntax& whole, const std::vector<std::uint32_t>& path) {
  const TypeSyntax* type = &whole;
  for (const std::uint32_t index : path) {
    if (type->form != TypeSyntax::Form::tuple || index >= type->parts.size()) return nullptr;
    type = &type->parts[index];
  }
  return type;
}

void parse_value_and_accessors(Cursor& cursor, std::span<Property> bound) {
  Text value;
  if (cursor.accept('=')) {
    const Cursor start = cursor;
    skip_expression(cursor);
    value = cursor.since(start);
  }
  const bool has_block = cursor.is('{');
  const bool has_observers = has_block && is_observer_block(cursor);
  if (has_block) cursor.skip();
  for (Property& property : bound) {
    property.initial_value = value;
    property.has_observers = has_observers;
    // An interface writes `{ get set }` after a stored property too.
    property.is_computed = has_block && !has_observers && !property.attribute("_hasStorage");
  }
}

}  // namespace

std::optional<Attribute> parse_attribute(Cursor& cursor) {
  cursor.skip();
  std::optional<TypeSyntax> type = parse_named_type(cursor);
  if (!type) return std::nullopt;
  const Cursor start = cursor;
  if (cursor.is('(') && !cursor.starts_line()) cursor.skip();
  return Attribute{std::move(*type), cursor.since(start)};
}

bool accept_modifier(Cursor& cursor, Property& into) {
  if (!cursor.is(Token::Kind::word) || !is_modifier_word(cursor)) return false;
  Cursor after = cursor.following();
  Text argument;
  if (after.is('(')) {
    const Cursor inside = after.enter();
    if (!inside.is_any({"set", "safe", "unsafe", "nonsending"})) return false;
    argument = inside.text();
  }
  if (!precedes_declaration(cursor, after)) return false;
  record_modifier(cursor, argument, into);
  cursor = after;
  return true;
}

bool parse_name(Cursor& cursor, Head& into) {
  if (!cursor.is_name()) return false;
  into.name = cursor.name();
  into.line = cursor.token().line;
  into.column = cursor.column();
  cursor.skip();
  return true;
}

bool parse_bindings(Cursor& cursor, const Property& shared, std::vector<Property>& into) {
  // In `var a, b: Int`, the names from here on wait for a type.
  std::size_t untyped = into.size();
  do {
    const std::size_t first = into.size();
    if (!parse_pattern(cursor, shared, into)) return false;
    const bool is_typed = cursor.accept(':');
    if (is_typed) {
      const std::optional<TypeSyntax> type = parse_type(cursor);
      if (!type) return false;
      for (Property& property : std::span(into).subspan(untyped)) {
        if (const TypeSyntax* own = element_at(*type, property.tuple_path)) property.type = *own;
      }
    }
    const bool has_value = cursor.is('=');
    parse_value_and_accessors(cursor, std::span(into).subspan(first));
    if (is_typed || has_value) untyped = into.size();
  } while (cursor.accept(','));
  return true;
}

bool parse_cases(Cursor& cursor, const Head& shared, std::vector<Case>& into) {
  do {
    Case element{shared, {}};
    if (!parse_name(cursor, element)) return false;
    if (cursor.is('(')) {
      const Cursor start = cursor;
      auto parameters = parse_parameters(cursor);
      if (!parameters) return false;
      element.payload = {.form = TypeSyntax::Form::tuple, .text = cursor.since(start)};
      for (Parameter& parameter : *parameters) element.payload->parts.push_back(std::move(parameter.type));
    }
    if (cursor.accept('=')) skip_expression(cursor);
    into.push_back(std::move(element));
  } while (cursor.accept(','));
  return true;
}

bool parse_function(Cursor& cursor, Function& into) {
  if (!parse_name(cursor, into)) {
    // An operator. Its name may run into the < of its generic parameters.
    while (!cursor.done() && !cursor.is('(') && !(cursor.is('<') && cursor.following().is_name()))
      cursor.skip();
  }
  into.is_failable = cursor.accept('?') || cursor.accept('!');
  if (!parse_generic_parameters(cursor, into.generics) || !cursor.is('(')) return false;
  auto parameters = parse_parameters(cursor);
  if (!parameters) return false;
  into.parameters = std::move(*parameters);
  skip_effects(cursor);
  if (cursor.accept("->")) {
    into.result = parse_type(cursor);
    if (!into.result) return false;
  }
  if (!parse_where_clause(cursor, into.generics)) return false;
  cursor.accept('{');
  return true;
}

bool parse_alias(Cursor& cursor, Alias& into) {
  if (!parse_name(cursor, into) || !parse_generic_parameters(cursor, into.generics)) return false;
  std::vector<TypeSyntax> constraints;
  if (cursor.accept(':') && !parse_type_list(cursor, constraints)) return false;
  if (cursor.accept('=')) {
    into.target = parse_type(cursor);
    if (!into.target) return false;
  }
  return parse_where_clause(cursor, into.generics);
}

bool parse_type_header(Cursor& cursor, TypeDeclaration& into) {
  if (into.introducer == Introducer::extension) {
    into.line = cursor.token().line;
    std::optional<TypeSyntax> extended = parse_type(cursor);
    if (!extended) return false;
    into.name = extended->text;
    into.extended = std::move(*extended);
  } else if (!parse_name(cursor, into) || !parse_generic_parameters(cursor, into.generics)) {
    return false;
  }
  // A protocol's angle brackets name associated types, which are declared again inside.
  const bool is_protocol = into.introducer == Introducer::protocol;
  if (is_protocol) into.generics.clear();
  if (cursor.accept(':') && !parse_type_list(cursor, into.inherited)) return false;
  return parse_where_clause(cursor, into.generics, is_protocol ? &into.inherited : nullptr) && cursor.is('{');
}

}  // namespace ivarfit::swift::syntax
