// What a Swift declaration shows by itself of who can see the order of its stored properties.
#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "fix/swift/swift_declarations.h"
#include "swift/syntax/expression.h"

namespace ivarfit::fix {
namespace {

using swift::syntax::Attribute;
using swift::syntax::Expression;
using swift::syntax::Property;
using swift::syntax::TypeDeclaration;

/// Evaluating it runs none of the project's code, and reads nothing that changes.
bool is_constant(const Expression& value) {
  using Form = Expression::Form;
  const auto all_constant = [](const auto& parts) { return std::ranges::all_of(parts, is_constant); };
  switch (value.form) {
    case Form::integer:
    case Form::floating:
    case Form::boolean:
    case Form::string:
    case Form::nil: return true;
    case Form::implicit_member:
      return source::is_one_of(value.name, {"zero", "none", "max", "min", "infinity"});
    case Form::array:
    case Form::dictionary:
    case Form::tuple:
    case Form::operation: return all_constant(value.parts);
    case Form::call: {
      const Expression& callee = value.parts.front();
      const bool is_standard = callee.form == Form::array || callee.form == Form::dictionary ||
                               (callee.form == Form::name &&
                                source::is_one_of(callee.name, {"Array", "Dictionary", "Set", "String",
                                                                "Data", "Int", "Double", "CGFloat"}));
      return is_standard && value.parts.size() == 1;
    }
    default: return false;
  }
}

bool is_inert(const Attribute& attribute) {
  return source::is_one_of(attribute.name(), {"objc", "nonobjc", "objcMembers", "available", "MainActor",
                                              "IBOutlet", "IBInspectable", "IBDesignable", "usableFromInline",
                                              "Published", "State", "Observable", "ObservationIgnored"});
}

/// A literal of any other type is a call of that type's initialiser.
bool has_standard_literals(const swift::syntax::TypeSyntax& type) {
  const llvm::StringRef name = type.name;
  return type.form != swift::syntax::TypeSyntax::Form::name || name.starts_with("CG") ||
         name.starts_with("UI") || name.starts_with("NS") ||
         source::is_one_of(name.rtrim("0123456789"), {"Bool", "Int", "Float", "Double", "String", "Character",
                                                      "TimeInterval", "Array", "Dictionary", "Set", "Data"});
}

bool may_have_effects(const Property& property) {
  if (property.is_lazy) return false;
  // A wrapper's initialiser runs too.
  if (!std::ranges::all_of(property.attributes, is_inert)) return true;
  const std::string_view text = property.initial_value;
  if (!text.empty() && !text.starts_with('.') && property.type && !has_standard_literals(*property.type))
    return true;
  return !text.empty() &&
         (text.find("\\(") != std::string_view::npos || !is_constant(swift::syntax::parse_expression(text)));
}

std::vector<std::string_view> with_effects(const Type& type, const TypeDeclaration& declaration) {
  std::vector<std::string_view> names;
  for (const Field& field : type.fields) {
    const Property* property = property_of(field, declaration);
    if (property != nullptr && may_have_effects(*property)) names.push_back(property->name);
  }
  return names;
}

}  // namespace

std::optional<std::string> reason_to_decline(const TypeDeclaration& type) {
  for (const Attribute& attribute : type.attributes) {
    if (source::is_one_of(attribute.name(), {"frozen", "_fixed_layout"}))
      return fmt::format("it is @{}, so other modules are compiled against its order", attribute.name());
    if (!is_inert(attribute))
      return fmt::format("@{} may make use of the order of its properties", attribute.name());
  }
  const swift::syntax::Members& members = type.members;
  const auto is_storage = [](const swift::syntax::Inactive& member) {
    return member.what == swift::syntax::Inactive::What::storage;
  };
  const auto is_conditional = [](const Property& property) {
    return property.is_stored() && property.is_conditional;
  };
  if (std::ranges::any_of(members.inactive, is_storage) ||
      std::ranges::any_of(members.properties, is_conditional))
    return "it has #if among its properties";
  if (!members.macros.empty())
    return fmt::format("it has the macro #{} among its properties", members.macros.front());
  const bool always_declares_initialiser =
      std::ranges::any_of(members.functions, [](const swift::syntax::Function& function) {
        return function.name == "init" && !function.is_conditional;
      });
  if (type.introducer == swift::syntax::Introducer::structure && !always_declares_initialiser)
    return "its memberwise initialiser takes the properties in their order; write an init out first";
  return std::nullopt;
}

std::optional<std::string> find_reordered_effects(const TypeDeclaration& type,
                                                  const advice::Suggestion& suggestion) {
  const std::vector<std::string_view> before = with_effects(*suggestion.type, type);
  const std::vector<std::string_view> after = with_effects(suggestion.advised, type);
  const auto [first, second] = std::ranges::mismatch(before, after);
  if (first == before.end()) return std::nullopt;
  return fmt::format("the initial values of {} and {} may have effects, and would run in another order",
                     *first, *second);
}

}  // namespace ivarfit::fix
