// `@W var x: T` stores a W. If W is generic, its arguments come from matching T with the type of its
// wrappedValue.
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "swift/source/storage.h"

namespace ivarfit::swift::source {
namespace {

/// Wherever `pattern` has a parameter whose argument is still `missing`, takes it from `actual`.
void match_wrapped_value(TypeRef pattern, TypeRef actual, const Declaration& wrapper, TypeRef missing,
                         std::vector<TypeRef>& arguments) {
  if (pattern->node == Node::parameter) {
    for (auto [parameter, argument] : llvm::zip(wrapper.parameters, arguments)) {
      if (parameter.depth == pattern->depth && parameter.index == pattern->index && argument == missing)
        argument = actual;
    }
    return;
  }
  constexpr std::uint32_t tallest_pattern = 8;
  if (!pattern->is_dependent || pattern->height > tallest_pattern || pattern->node != actual->node ||
      pattern->name != actual->name)
    return;
  for (const auto [part, given] : llvm::zip(pattern->children, actual->children))
    match_wrapped_value(part, given, wrapper, missing, arguments);
  if (pattern->inner && actual->inner)
    match_wrapped_value(pattern->inner, actual->inner, wrapper, missing, arguments);
}

/// For most of the SDK's wrappers the wrapped value is the argument itself. These hold it one level down.
bool wraps_one_level_down(Text wrapper) {
  return llvm::is_contained<Text>({"FocusedValue", "FocusedBinding", "FocusedObject", "FetchRequest"},
                                  wrapper);
}

}  // namespace

TypeRef Storage::value_named_by(const syntax::Attribute& attribute, const Scope& scope, Doubts& doubts) {
  using Form = syntax::Expression::Form;
  const syntax::Expression argument = syntax::parse_expression(attribute.arguments);
  if (argument.form != Form::key_path) return inference_.type_named_by(argument, scope, doubts);
  if (attribute.name() != "Environment") return nullptr;
  std::vector<Text> path;
  const syntax::Expression* step = argument.parts.data();
  for (; step->form == Form::member; step = step->parts.data()) path.insert(path.begin(), step->name);
  if (step->form == Form::implicit_member) path.insert(path.begin(), step->name);
  if (path.empty() || (step->form != Form::implicit_member && step->form != Form::name)) return nullptr;
  TypeRef type =
      inference_.type_of_member(resolver_.system_type("EnvironmentValues"), path[0], scope, doubts);
  if (!type) type = resolver_.system().environment_value(path[0]);
  for (const Text name : llvm::drop_begin(path))
    type = type ? inference_.type_of_member(type, name, scope, doubts) : nullptr;
  return type;
}

TypeRef Storage::wrap(TypeRef wrapper, const syntax::Attribute& attribute, TypeRef value, const Scope& scope,
                      Doubts& doubts) {
  const TypeRef missing = resolver_.not_inferred("_");
  if (std::ranges::count(wrapper->children, missing) == 0) return wrapper;
  const Symbol& symbol = *resolver_.symbol_of(wrapper);
  TypeNode completed = *wrapper;
  if (symbol.head) {
    const TypeRef pattern =
        inference_.type_of_member(resolver_.type_of(symbol), "wrappedValue", symbol.scope(), doubts);
    if (pattern) match_wrapped_value(pattern, value, *symbol.declaration, missing, completed.children);
    return resolver_.types().intern(std::move(completed));
  }
  if (const TypeRef named = value == missing ? value_named_by(attribute, scope, doubts) : nullptr)
    value = named;
  if (wraps_one_level_down(symbol.written))
    value = value->children.size() == 1 ? value->children[0] : missing;
  if (symbol.written == "ScaledMetric" && value->name == "Swift.Int") value = resolver_.system_type("Double");
  if (!symbol.declaration->is_property_wrapper)
    assume(doubts, codes::swift_guessed_type,
           fmt::format("the generic argument of @{} is taken to be the property's type", symbol.written),
           "pass --with and its source or .swiftinterface");
  (symbol.written == "Query" ? completed.children.back() : completed.children.front()) = value;
  return resolver_.types().intern(std::move(completed));
}

}  // namespace ivarfit::swift::source
