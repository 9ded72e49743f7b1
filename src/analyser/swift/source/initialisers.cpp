// `T(...)` is a T, unless the initialiser may fail. Its labels choose among the initialisers.
#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "swift/source/inference.h"
#include "swift/source/system_members.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift::source {
namespace {

bool is_numeric_name(Text name) { return is_integer_type(name) || is_floating_type(name); }

bool is_number_literal(const syntax::Expression& value) {
  return value.form == syntax::Expression::Form::integer || value.form == syntax::Expression::Form::floating;
}

/// The type itself, and then those that it may inherit an initialiser from.
std::vector<const Symbol*> holders_of_initialisers(Symbol& symbol, NameResolver& resolver) {
  std::vector<const Symbol*> holders{&symbol};
  for (const TypeRef ancestor : resolver.ancestors_of(symbol)) {
    if (ancestor->declared_as != DeclKind::structure) holders.push_back(resolver.symbol_of(ancestor));
  }
  return holders;
}

}  // namespace

bool Inference::accepts(const syntax::Function& function, Arguments arguments) {
  for (const syntax::Parameter& parameter : function.parameters) {
    const bool is_given =
        !arguments.empty() && (arguments[0].label == parameter.label ||
                               (arguments[0].label == "{" &&
                                (!parameter.may_be_omitted || &parameter == &function.parameters.back())));
    if (!is_given && !parameter.may_be_omitted) return false;
    if (is_given) arguments = arguments.subspan(1);
  }
  // The rest may belong to a variadic parameter, or be a closure for one that has a default.
  return std::ranges::all_of(arguments, [&](const Expression& extra) {
    return (extra.label.empty() || extra.label == "{") &&
           std::ranges::any_of(function.parameters, &syntax::Parameter::may_be_omitted);
  });
}

TypeRef Inference::construct(TypeRef type, const Access& access) {
  if (type->node == Node::unresolved) return resolver_.undeclared().as_value(type, access.doubts);
  Symbol* const symbol = resolver_.symbol_of(type);
  if (!symbol) return type;
  const std::optional<bool> declared = declared_initialiser_fails(*symbol, access);
  const bool may_fail = declared ? *declared : undeclared_initialiser_fails(*symbol, access);
  type = with_inferred_arguments(type, *symbol, access);
  return may_fail ? resolver_.types().optional(type) : type;
}

std::optional<bool> Inference::declared_initialiser_fails(Symbol& symbol, const Access& access) {
  bool some_fail = false;
  bool some_succeed = false;
  Doubts conditions;
  for (const Symbol* holder : holders_of_initialisers(symbol, resolver_)) {
    const Meanings* const initialisers = holder ? holder->find("init") : nullptr;
    if (!initialisers) continue;
    for (const auto& initialiser : initialisers->functions) {
      if (!accepts(*initialiser.syntax, *access.arguments)) continue;
      add_doubts(conditions, initialiser.syntax->open_conditions);
      some_fail |= initialiser.syntax->is_failable;
      some_succeed |= !initialiser.syntax->is_failable;
    }
    if (some_fail || some_succeed) break;
  }
  if (!is_reference(symbol.declaration->kind)) add_doubts(access.doubts, conditions);
  // The system's own initialisers with no label compete with those of an extension.
  const bool has_unseen_rivals =
      !symbol.own && !access.arguments->empty() && access.arguments->front().label.empty();
  if ((!some_fail && !some_succeed) || (has_unseen_rivals && !some_fail)) return std::nullopt;
  if (some_fail && (some_succeed || has_unseen_rivals)) {
    if (has_unseen_rivals && is_number_literal(access.arguments->front())) return std::nullopt;
    if (!is_reference(symbol.declaration->kind))
      guess(access.doubts,
            fmt::format("of the initialisers of {} that fit, one that cannot fail is taken", symbol.written));
    return false;
  }
  return some_fail;
}

bool Inference::undeclared_initialiser_fails(const Symbol& symbol, const Access& access) {
  const Arguments arguments = *access.arguments;
  if (arguments.empty()) return false;
  const Declaration& declaration = *symbol.declaration;
  const Text label = arguments[0].label;
  const bool is_enum =
      declaration.kind == DeclKind::enumeration || resolver_.c_names().is_swift_enum(declaration);
  if (label == "rawValue" && is_enum) return true;
  if (symbol.own) return false;
  Failure failure = failure_of_system_initialiser(symbol.written, label);
  if (is_numeric_name(symbol.written) && label.empty()) {
    // Int("1") may fail, and Int(1.5) may not.
    Doubts ignored;
    const TypeRef argument = value_of(arguments[0], access.scope, ignored);
    if (argument && (argument->name == "Swift.String" || argument->name == "Swift.Substring")) return true;
    if (!argument || !ignored.empty() || !is_numeric_name(without_module(argument->name)))
      failure = Failure::unknown;
  }
  // An optional reference is as large as a plain one, and a C struct has only its memberwise initialiser.
  const bool is_harmless = is_reference(declaration.kind) ||
                           (is_imported(declaration.name) && label != "rawValue" && !label.empty());
  if (failure == Failure::unknown && !is_harmless)
    guess(access.doubts, fmt::format("{}({}:) is taken not to give an optional", symbol.written,
                                     label.empty() ? "_" : label));
  return failure == Failure::possible;
}

TypeRef Inference::with_inferred_arguments(TypeRef type, const Symbol& symbol, const Access& access) {
  const TypeRef missing = resolver_.not_inferred("_");
  const Meanings* const initialisers = symbol.find("init");
  if (std::ranges::count(type->children, missing) == 0 || !symbol.own || is_reference(type->declared_as))
    return type;
  // Each label, and the type that is written for it: in the one initialiser that fits, or in the memberwise
  // one.
  std::vector<std::pair<Text, const syntax::TypeSyntax*>> expected;
  if (initialisers) {
    const auto fits = [&](const auto& initialiser) {
      return accepts(*initialiser.syntax, *access.arguments);
    };
    if (std::ranges::count_if(initialisers->functions, fits) != 1) return type;
    const auto& chosen = *std::ranges::find_if(initialisers->functions, fits);
    // An extension's constraints may decide the arguments.
    if (chosen.scope->syntax->introducer == syntax::Introducer::extension) return type;
    for (const syntax::Parameter& parameter : chosen.syntax->parameters)
      expected.emplace_back(parameter.label, &parameter.type);
  } else {
    for (const syntax::Property& property : symbol.scope().syntax->members.properties) {
      if (property.type) expected.emplace_back(property.name, &*property.type);
    }
  }
  std::vector<TypeRef> arguments = type->children;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Text parameter = symbol.declaration->parameters[index].name;
    const auto is_parameter = [&](const auto& each) { return each.second->is_named(parameter); };
    const auto place = std::ranges::find_if(expected, is_parameter);
    if (arguments[index] != missing || std::ranges::count_if(expected, is_parameter) != 1 ||
        std::ranges::count(*access.arguments, place->first, &Expression::label) != 1)
      continue;
    const TypeRef given = value_of(*std::ranges::find(*access.arguments, place->first, &Expression::label),
                                   access.scope, access.doubts);
    if (given) arguments[index] = given;
  }
  TypeNode completed = *type;
  completed.children = std::move(arguments);
  return resolver_.types().intern(std::move(completed));
}

}  // namespace ivarfit::swift::source
