// This is no type checker. It follows an initial value from left to right, and gives up wherever the compiler
// would have to weigh overloads. Where a type is only likely, it says so in a doubt.
#include "swift/source/inference.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <utility>

#include "swift/source/system_members.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift::source {
namespace {

using Shape = syntax::Expression::Form;

constexpr unsigned longest_chain_of_properties = 16;

bool is_number(TypeRef type) {
  return type->identity.empty() &&
         (is_integer_type(without_module(type->name)) || is_floating_type(without_module(type->name)));
}

/// Whether its operators are the standard library's, which give the type of their operands.
bool has_plain_operators(TypeRef type) {
  return is_number(type) || type->name == "Swift.String" || type->name == "Swift.Array" ||
         type->name == "Swift.Bool";
}

TypeRef unwrapped(TypeRef type) {
  const TypeRef wrapped = type ? wrapped_by_optional(type) : nullptr;
  return wrapped ? wrapped : type;
}

Text type_of_builtin_macro(Text name) {
  if (llvm::is_contained<Text>({"#file", "#fileID", "#filePath", "#function", "#keyPath"}, name))
    return "String";
  if (name == "#line" || name == "#column") return "Int";
  if (name == "#selector") return "Selector";
  return name == "#colorLiteral" || name == "#imageLiteral" ? "NSObject" : "";
}

}  // namespace

void Inference::guess(Doubts& doubts, std::string reason) {
  assume(doubts, codes::swift_guessed_type, std::move(reason), "write the property's type");
}

TypeRef Inference::type_of(const syntax::Property& property, const Scope& scope, Doubts& doubts) {
  const bool is_written = property.type && (property.type->form != syntax::TypeSyntax::Form::opaque ||
                                            property.initial_value.empty());
  if (is_written) return resolver_.resolve(*property.type, scope, doubts);
  if (depth_ >= longest_chain_of_properties) return resolver_.not_inferred("_");
  // A property that is met while it is being inferred has no type yet.
  const auto [entry, is_new] = inferred_.try_emplace(&property);
  Inferred& inferred = entry->second;
  if (is_new) {
    const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    Doubts own;
    inferred.type = infer_property(property, scope, own);
    if (inferred.type) inferred.doubts = std::move(own);
  }
  add_doubts(doubts, inferred.doubts);
  return inferred.type ? inferred.type : resolver_.not_inferred("_");
}

TypeRef Inference::infer_property(const syntax::Property& property, const Scope& scope, Doubts& doubts) {
  TypeRef type = value_of(syntax::parse_expression(property.initial_value), scope, doubts);
  for (const std::uint32_t index : property.tuple_path)
    type =
        type && type->node == Node::tuple && index < type->children.size() ? type->children[index] : nullptr;
  return type;
}

TypeRef Inference::type_of_member(TypeRef owner, Text name, const Scope& scope, Doubts& doubts) {
  return declared_member(owner, false, {name, std::nullopt, scope, doubts}).value_or(nullptr);
}

TypeRef Inference::type_named_by(const Expression& expression, const Scope& scope, Doubts& doubts) {
  const TypeRef type = value_of(expression, scope, doubts);
  return type && type->node == Node::metatype ? type->inner : nullptr;
}

TypeRef Inference::value_of(const Expression& expression, const Scope& scope, Doubts& doubts) {
  const Result result = infer(expression, scope, doubts);
  return result.is_type ? nullptr : result.type;
}

Inference::Result Inference::infer(const Expression& expression, const Scope& scope, Doubts& doubts) {
  TypePool& types = resolver_.types();
  switch (expression.form) {
    case Shape::name:
    case Shape::member: return infer_reference(expression, std::nullopt, scope, doubts);
    case Shape::call:
      return infer_reference(expression.parts[0], Arguments(expression.parts).subspan(1), scope, doubts);
    case Shape::typed: return {resolver_.resolve(expression.types[0], scope, doubts)};
    case Shape::forced:
    case Shape::chained: {
      const Result inner = infer(expression.parts[0], scope, doubts);
      // In `Int?.none`, the mark belongs to the type.
      return inner.is_type ? Result() : Result{unwrapped(inner.type)};
    }
    case Shape::made_optional: {
      const TypeRef inner = unwrapped(value_of(expression.parts[0], scope, doubts));
      return {inner ? types.optional(inner) : nullptr};
    }
    case Shape::subscript: {
      const TypeRef base = value_of(expression.parts[0], scope, doubts);
      if (!base || expression.parts.size() != 2 || !expression.parts[1].label.empty()) return {};
      if (base->name == "Swift.Dictionary") return {types.optional(base->children[1])};
      return {base->name == "Swift.Array" && expression.parts[1].form == Shape::integer ? base->children[0]
                                                                                        : nullptr};
    }
    case Shape::operation: return infer_operation(expression, scope, doubts);
    case Shape::choice: return common_type(expression.parts[0], expression.parts[1], scope, doubts);
    default: return infer_literal(expression, scope, doubts);
  }
}

Inference::Result Inference::infer_literal(const Expression& literal, const Scope& scope, Doubts& doubts) {
  TypePool& types = resolver_.types();
  // A collection's size does not depend on its elements, nor a closure's on its result.
  const auto part = [&](std::size_t index, std::size_t step) {
    Doubts ignored;
    const TypeRef first =
        index < literal.parts.size() ? value_of(literal.parts[index], scope, ignored) : nullptr;
    bool are_alike = first != nullptr && ignored.empty();
    for (std::size_t other = index + step; are_alike && other < literal.parts.size(); other += step)
      are_alike = value_of(literal.parts[other], scope, ignored) == first;
    return are_alike ? first : resolver_.not_inferred("_");
  };
  switch (literal.form) {
    case Shape::integer: return {resolver_.system_type("Int"), false, true};
    case Shape::floating: return {resolver_.system_type("Double"), false, true};
    case Shape::string: return {resolver_.system_type("String"), false, true};
    case Shape::boolean: return {resolver_.system_type("Bool"), false, true};
    case Shape::regex: return {resolver_.system_type("Regex")};
    case Shape::key_path: return {resolver_.system_type("AnyKeyPath")};
    case Shape::array: return {types.array(part(0, 1)), false, true};
    case Shape::dictionary: return {types.dictionary(part(0, 2), part(1, 2)), false, true};
    case Shape::closure:
      return {types.function(
          literal.name.empty() ? std::vector<TypeRef>() : std::vector{resolver_.not_inferred("_")},
          part(0, 1))};
    case Shape::macro:
      return {type_of_builtin_macro(literal.name).empty()
                  ? nullptr
                  : resolver_.system_type(type_of_builtin_macro(literal.name))};
    case Shape::tuple: break;
    default: return {};
  }
  std::vector<TypeRef> elements;
  std::vector<Atom> labels;
  for (const Expression& element : literal.parts) {
    elements.push_back(value_of(element, scope, doubts));
    labels.emplace_back(element.label);
    if (!elements.back()) return {};
  }
  return {types.tuple(std::move(elements), std::move(labels))};
}

Inference::Result Inference::infer_operation(const Expression& operation, const Scope& scope,
                                             Doubts& doubts) {
  const Text name = operation.name;
  if (llvm::is_contained<Text>({"!", "==", "!=", "===", "!==", "<", ">", "<=", ">=", "&&", "||"}, name))
    return {resolver_.system_type("Bool")};
  if (name == "??" && operation.parts.size() == 2) return infer_coalescing(operation, scope, doubts);
  const bool is_unary = operation.parts.size() == 1;
  if (is_unary && name != "-" && name != "+" && name != "~") return {};
  const bool follows_left = is_unary || name == "<<" || name == ">>";
  const Result operand = follows_left ? infer(operation.parts[0], scope, doubts)
                                      : common_type(operation.parts[0], operation.parts[1], scope, doubts);
  if (!operand.type || operand.is_type) return {};
  if (name == "..<" || name == "...")
    return {resolver_.system_type(name == "..." ? "ClosedRange" : "Range", {operand.type})};
  if (!has_plain_operators(operand.type))
    guess(doubts, fmt::format("{} is taken to give a {}", name, spelling_of(operand.type)));
  return operand;
}

Inference::Result Inference::infer_coalescing(const Expression& operation, const Scope& scope,
                                              Doubts& doubts) {
  const TypeRef left = unwrapped(value_of(operation.parts[0], scope, doubts));
  const Result right = infer(operation.parts[1], scope, doubts);
  if (left && (right.is_literal || operation.parts[1].form == Shape::implicit_member)) return {left};
  if (!right.type || right.is_type) return {};
  if (left != unwrapped(right.type))
    guess(doubts, fmt::format("the left side of ?? is taken to be a {} too", spelling_of(right.type)));
  return {right.type};
}

Inference::Result Inference::common_type(const Expression& one, const Expression& other, const Scope& scope,
                                         Doubts& doubts) {
  Result first = infer(one, scope, doubts);
  Result second = infer(other, scope, doubts);
  if (first.is_type || second.is_type) return {};
  if (first.is_literal && second.is_literal) {
    if (first.type->name == second.type->name) return first;
    if (!is_number(first.type) || !is_number(second.type)) return {};
    return {resolver_.system_type("Double"), false, true};
  }
  const auto adapts = [](const Result& result, const Expression& expression) {
    return result.is_literal || expression.form == Shape::implicit_member;
  };
  if (adapts(first, one) || (!first.type && !adapts(second, other))) {
    std::swap(first, second);
    if (adapts(second, one)) return first;
  } else if (adapts(second, other)) {
    return first;
  }
  if (!first.type || first.type == second.type) return {first.type};
  if (second.type) return {};
  guess(doubts, fmt::format("both sides of an operator are taken to be a {}", spelling_of(first.type)));
  return {first.type};
}

}  // namespace ivarfit::swift::source
