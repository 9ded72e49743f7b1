// The types of names, of members, and of calls of them.
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "swift/source/inference.h"
#include "swift/source/system_members.h"
#include "swift/syntax/types.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift::source {
namespace {

/// With `_` for each of the function's own generic parameters. A class or an array has one size all the same.
syntax::TypeSyntax without_generics_of(const syntax::Function& function, syntax::TypeSyntax type) {
  if (type.form == syntax::TypeSyntax::Form::name &&
      std::ranges::count(function.generics, type.name, &syntax::GenericParameter::name) > 0)
    type.name = "_";
  for (syntax::TypeSyntax& part : type.parts) part = without_generics_of(function, std::move(part));
  return type;
}

/// Of those that `unit` can see, the ones that it sees most surely.
template <typename Syntax>
std::vector<Member<Syntax>> surest_of(std::span<const Member<Syntax>> members, std::optional<bool> is_static,
                                      const Unit& unit) {
  std::vector<Member<Syntax>> surest;
  Reach best = Reach::unlikely;
  for (const Member<Syntax>& member : members) {
    const Reach reach = std::max(reach_of(unit, *member.scope->unit, *member.syntax), Reach::same_module);
    if (reach > best || member.syntax->is_static != is_static.value_or(member.syntax->is_static)) continue;
    if (reach < best) surest.clear();
    best = reach;
    surest.push_back(member);
  }
  return surest;
}

/// `P.self` is the protocol itself, and not any type that adopts it.
TypeRef type_of_self(TypeRef type, TypePool& types) {
  const bool is_protocol = type->node == Node::existential || type->declared_as == DeclKind::protocol;
  return is_protocol ? types.protocol_metatype(type) : types.metatype(type);
}

/// The project's overload of one of these does not hide the system's.
bool is_system_function(Text name) {
  return llvm::is_contained<Text>(
      {"min", "max", "abs", "floor", "ceil", "round", "trunc", "sqrt", "pow", "exp", "log", "sin", "cos",
       "tan", "atan2", "hypot", "fmod", "zip", "stride"},
      name);
}

bool names_a_singleton(Text name) {
  return name.starts_with("shared") ||
         llvm::is_contained<Text>({"default", "standard", "main", "current", "zero"}, name);
}

}  // namespace

Inference::Result Inference::infer_reference(const Expression& reference, std::optional<Arguments> arguments,
                                             const Scope& scope, Doubts& doubts) {
  const Access access{reference.name, arguments, scope, doubts};
  if (reference.form == Expression::Form::name) return infer_name(reference, access);
  if (reference.form == Expression::Form::member) return infer_member(reference, access);
  if (reference.form == Expression::Form::closure)
    return {reference.parts.empty() ? nullptr : value_of(reference.parts[0], scope, doubts)};
  return {};
}

Inference::Result Inference::used(TypeRef named_type, const Access& access) {
  if (!access.arguments) return {named_type, true};
  return {construct(named_type, access)};
}

Inference::Result Inference::infer_name(const Expression& name, const Access& access) {
  const Scope& scope = access.scope;
  if (name.name == "self") return {scope.self ? resolver_.type_of(*scope.self) : nullptr};
  for (const Scope* around = &scope; around->self; around = around->outer) {
    for (const bool is_static : {false, true}) {
      if (const auto member = declared_member(resolver_.type_of(*around->self), is_static, access))
        return {*member};
    }
  }
  Doubts of_arguments;
  std::vector<TypeRef> arguments = resolver_.resolve_all(name.types, scope, of_arguments);
  if (const TypeRef type = resolver_.find_type(name.name, std::move(arguments), scope, access.doubts)) {
    if (!is_reference(type->declared_as)) add_doubts(access.doubts, of_arguments);
    return used(type, access);
  }
  if (const Meanings* globals = resolver_.table().top_level(name.name)) {
    if (const auto global = declared_value(*globals, std::nullopt, access)) {
      if (access.arguments && is_system_function(name.name))
        guess(access.doubts,
              fmt::format("{}() is taken to be the project's, and not the system's", name.name));
      return {*global};
    }
  }
  if (llvm::is_contained<Text>({"min", "max", "abs"}, name.name) && access.arguments &&
      !access.arguments->empty())
    return common_type(access.arguments->front(), access.arguments->back(), scope, access.doubts);
  if (const TypeRef known = system_member(nullptr, true, access)) return {known};
  // By Apple's custom, PointMake() makes a Point.
  if (llvm::StringRef made = name.name; access.arguments && made.consume_back("Make")) {
    const TypeRef type = resolver_.find_type(made, {}, scope, access.doubts);
    if (type) guess(access.doubts, fmt::format("{}() is taken to give a {}", name.name, made.str()));
    return {type};
  }
  const bool seems_type = !name.name.empty() && llvm::isUpper(name.name.front());
  return seems_type ? used(resolver_.undeclared().unresolved(name.name, *scope.unit), access) : Result();
}

Inference::Result Inference::infer_member(const Expression& member, const Access& access) {
  const Result base = infer(member.parts[0], access.scope, access.doubts);
  if (!base.type) return {};
  if (member.name == "self") return {base.is_type ? type_of_self(base.type, resolver_.types()) : base.type};
  if (base.is_type) {
    if (member.name == "init") return {access.arguments ? construct(base.type, access) : nullptr};
    const std::vector<TypeRef> arguments = resolver_.resolve_all(member.types, access.scope, access.doubts);
    TypeRef nested =
        base.type->node == Node::parameter
            ? nullptr
            : resolver_.find_member_type(base.type, member.name, arguments, access.scope, access.doubts);
    if (!nested && member.parts[0].form == Expression::Form::name)
      nested =
          resolver_.find_in_module(member.parts[0].name, member.name, arguments, access.scope, access.doubts);
    if (nested) return used(nested, access);
  }
  if (const auto declared = declared_member(base.type, base.is_type, access)) return {*declared};
  // Only an implicitly unwrapped optional has its value's members.
  if (const TypeRef wrapped = base.is_type ? nullptr : wrapped_by_optional(base.type))
    return {member.name == "map" || member.name == "flatMap"
                ? nullptr
                : declared_member(wrapped, false, access).value_or(nullptr)};
  return {system_member(base.type, base.is_type, access)};
}

std::optional<TypeRef> Inference::declared_member(TypeRef owner, bool is_static, const Access& access) {
  Symbol* const symbol = resolver_.symbol_of(owner);
  if (!symbol) return std::nullopt;
  const auto look_in = [&](const Symbol* holder, TypeRef holder_type) -> std::optional<TypeRef> {
    const Meanings* const meanings = holder ? holder->find(access.name) : nullptr;
    if (!meanings) return std::nullopt;
    if (meanings->enum_case && is_static)
      return meanings->enum_case->payload.has_value() == access.arguments.has_value() ? owner : nullptr;
    const std::optional<TypeRef> found = declared_value(*meanings, is_static, access);
    if (!found || !*found) return found;
    // In a protocol's extension, Self is the type that adopts it.
    if (holder->declaration->kind == DeclKind::protocol && holder != symbol && *found == holder_type) {
      guess(access.doubts, fmt::format("{} is taken to give a {}", access.name, spelling_of(owner)));
      return owner;
    }
    return resolver_.as_member_of(*found,
                                  holder == symbol ? owner : resolver_.as_member_of(holder_type, owner));
  };
  if (const auto own = look_in(symbol, owner)) return own;
  for (const TypeRef ancestor : resolver_.ancestors_of(*symbol)) {
    if (ancestor->declared_as == DeclKind::structure) continue;
    if (const auto inherited = look_in(resolver_.symbol_of(ancestor), ancestor)) return inherited;
  }
  return std::nullopt;
}

std::optional<TypeRef> Inference::declared_value(const Meanings& meanings, std::optional<bool> is_static,
                                                 const Access& access) {
  const Unit& unit = *access.scope.unit;
  if (access.arguments) {
    auto functions = surest_of<syntax::Function>(meanings.functions, is_static, unit);
    std::erase_if(functions,
                  [&](const auto& function) { return !accepts(*function.syntax, *access.arguments); });
    if (!functions.empty()) return result_of(functions, access);
  }
  std::optional<TypeRef> agreed;
  for (const auto& [property, scope] : surest_of<syntax::Property>(meanings.properties, is_static, unit)) {
    TypeRef type = type_of(*property, *scope, access.doubts);
    add_doubts(access.doubts, property->open_conditions);
    if (access.arguments) type = type->node == Node::function ? type->inner : nullptr;
    if (agreed && agreed != type) return nullptr;
    agreed = type;
  }
  return agreed;
}

TypeRef Inference::result_of(std::span<const Member<syntax::Function>> functions, const Access& access) {
  TypeRef agreed = nullptr;
  for (const auto& [function, scope] : functions) {
    if (!function->result) return nullptr;
    const TypeRef type =
        resolver_.resolve(without_generics_of(*function, *function->result), *scope, access.doubts);
    add_doubts(access.doubts, function->open_conditions);
    if (agreed && agreed != type) return nullptr;
    agreed = type;
  }
  return agreed;
}

TypeRef Inference::system_member(TypeRef owner, bool is_static, const Access& access) {
  const Symbol* const symbol = owner ? resolver_.symbol_of(owner) : nullptr;
  if (access.name == "allCases" && is_static && owner) return resolver_.types().array(owner);
  if (owner && owner->name == "Swift.MemoryLayout" && access.name != "offset")
    return resolver_.system_type("Int");
  if (access.name == "rawValue" && !is_static)
    return resolver_.find_member_type(owner, "RawValue", {}, access.scope, access.doubts);
  const Text known = !owner || (symbol && !symbol->own)
                         ? type_of_system_member(symbol ? Text(symbol->written) : "", access.name)
                         : "";
  if (known == "Self") return owner;
  if (!known.empty()) return resolver_.resolve(*syntax::parse_type(known), access.scope, access.doubts);
  if (!owner || !is_static || (symbol && symbol->own)) return nullptr;
  if (symbol && resolver_.c_names().has_factory(*symbol->declaration, access.name)) return owner;
  if (owner->node == Node::unresolved) owner = resolver_.undeclared().as_value(owner, access.doubts);
  // The static members of enums and option sets are nearly all their values.
  const bool is_likely = names_a_singleton(access.name) ||
                         (!is_reference(owner->declared_as) && !llvm::isUpper(access.name.front()));
  if (!is_likely || (owner->node != Node::nominal && owner->node != Node::unresolved)) return nullptr;
  guess(access.doubts, fmt::format("{0}.{1} is taken to be a {0}", spelling_of(owner), access.name));
  return owner;
}

}  // namespace ivarfit::swift::source
