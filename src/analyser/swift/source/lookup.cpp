// What a type's name means. From the innermost scope outwards, it is a generic parameter, a nested type, or
// one that a superclass or a protocol has. After the outermost it is a top-level name (see top_level.cpp).
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <algorithm>
#include <utility>

#include "swift/source/name_resolver.h"
#include "swift/types/spelling.h"

namespace ivarfit::swift::source {
namespace {

constexpr unsigned longest_chain_of_lookups = 64;
constexpr std::size_t most_ancestors_searched = 128;
/// Generic aliases can double a type's depth with each line.
constexpr std::uint32_t tallest_type = 256;

/// Puts arguments in for generic parameters. A part that occurs twice is visited once.
class Substitution {
 public:
  Substitution(TypePool& types, const Declaration& generic, std::span<const TypeRef> arguments)
      : types_(types) {
    for (const auto [parameter, argument] : llvm::zip(generic.parameters, arguments))
      done_[types.parameter(parameter.depth, parameter.index)] = argument;
  }

  TypeRef of(TypeRef type) {
    if (!type || !type->is_dependent) return type;
    if (const TypeRef known = done_.lookup(type)) return known;
    TypeNode copy = *type;
    copy.inner = of(copy.inner);
    for (TypeRef& child : copy.children) child = of(child);
    return done_[type] = types_.intern(std::move(copy));
  }

 private:
  TypePool& types_;
  llvm::DenseMap<TypeRef, TypeRef> done_;
};

bool is_declared_around(const Declaration& declaration, const Scope& scope) {
  for (const Scope* around = &scope; around->self; around = around->outer) {
    if (around->self->declaration == &declaration && !around->self->alias) return true;
  }
  return false;
}

}  // namespace

TypeRef NameResolver::find_type(Text name, std::vector<TypeRef> arguments, const Scope& scope, Doubts& doubts,
                                Use use) {
  if (name == "_") return not_inferred(name);
  if (name == "Any") return types().existential({});
  if (name == "AnyObject" || name == "class") return types().existential({}, true);
  use.arguments = arguments.size();
  TypeRef found = nullptr;
  for (const Scope* around = &scope; around->self && !found; around = around->outer) {
    const Declaration& self = *around->self->declaration;
    for (const GenericParameter& parameter : llvm::reverse(self.parameters)) {
      if (parameter.name == name) return types().parameter(parameter.depth, parameter.index);
    }
    if (around->self->alias) continue;
    if (name == "Self") return type_of(*around->self);
    found = find_member_type(type_of(*around->self), name, arguments, scope, doubts, use);
  }
  if (!found) {
    const Declaration* const declaration = top_level_.find(name, use, *scope.unit, doubts);
    if (!declaration) return nullptr;
    found = apply(*declaration, {}, std::move(arguments), doubts);
  }
  // Inside a generic type, its bare name means it with its own arguments.
  const Symbol* const symbol = use.arguments == 0 && !found->children.empty() ? table_.find(found) : nullptr;
  return symbol && symbol->head && symbol->head->name == name &&
                 is_declared_around(*symbol->declaration, scope)
             ? type_of(*symbol)
             : found;
}

TypeRef NameResolver::find_in_module(Text module, Text name, std::vector<TypeRef> arguments,
                                     const Scope& scope, Doubts& doubts) {
  if (module == "Swift" && name == "AnyObject") return types().existential({}, true);
  if (module == "Builtin") return types().builtin(name);
  const Declaration* const declaration = top_level_.find_in_module(module, name, *scope.unit, doubts);
  return declaration ? apply(*declaration, {}, std::move(arguments), doubts) : nullptr;
}

TypeRef NameResolver::find_member_type(TypeRef base, Text name, std::vector<TypeRef> arguments,
                                       const Scope& scope, Doubts& doubts, Use use) {
  if (base->node == Node::parameter || base->node == Node::member) return types().member(base, name);
  Symbol* const owner = symbol_of(base);
  if (!owner) return nullptr;
  use.arguments = arguments.size();
  const auto arguments_of = [](TypeRef type) {
    return type->node == Node::nominal ? all_arguments(type) : std::vector<TypeRef>();
  };
  if (const Declaration* nested = find_nested(*owner, name, *scope.unit, doubts, use))
    return apply(*nested, arguments_of(base), std::move(arguments), doubts);
  const std::vector<TypeRef>& ancestors = ancestors_of(*owner);
  if (name == "RawValue" && base->declared_as == DeclKind::enumeration && !ancestors.empty() &&
      ancestors[0]->declared_as == DeclKind::structure)
    return ancestors[0];
  for (const TypeRef ancestor : ancestors) {
    Symbol* const inherited = symbol_of(ancestor);
    if (const Declaration* nested =
            inherited ? find_nested(*inherited, name, *scope.unit, doubts, use) : nullptr)
      return apply(*nested, arguments_of(as_member_of(ancestor, base)), std::move(arguments), doubts);
  }
  return name == "Entry" ? timeline_entry_of(*owner, doubts) : nullptr;
}

/// Xcode's template for a widget says `Provider.Entry`, which the compiler infers from `placeholder(in:)`.
TypeRef NameResolver::timeline_entry_of(const Symbol& provider, Doubts& doubts) {
  const Meanings* const placeholder = provider.find("placeholder");
  if (!placeholder || placeholder->functions.size() != 1) return nullptr;
  const auto& [function, scope] = placeholder->functions.front();
  const bool is_plain_name =
      function->result && function->result->parts.empty() && function->result->name != "Entry";
  if (!is_plain_name || !scope->unit->sees("WidgetKit")) return nullptr;
  return resolve(*function->result, *scope, doubts);
}

const Declaration* NameResolver::find_nested(Symbol& owner, Text name, const Unit& unit, Doubts& doubts,
                                             Use use) {
  if (const Meanings* meanings = owner.find(name)) {
    add_doubts(doubts, meanings->conditions);
    llvm::SmallVector<Symbol*, 2> visible;
    for (Symbol* symbol : meanings->types) {
      const bool is_hidden = reach_of(unit, symbol->unit(), *symbol->head) == Reach::hidden;
      if (!is_hidden && TopLevel::fits(*symbol, use)) visible.push_back(symbol);
    }
    if (!visible.empty()) return TopLevel::nearest_of(visible, use, unit, doubts);
  }
  if (owner.own) return nullptr;
  const std::string written = fmt::format("{}.{}", owner.written, name);
  if (const Declaration* own = top_level_.find_in_headers(written)) return own;
  if (table_.has_binary(owner.declaration->module))
    return universe_.find(fmt::format("{}.{}", owner.declaration->name, name));
  const Declaration* const found = system_.find_written(written, unit.imports);
  if (!found || (use.as_attribute && !found->is_property_wrapper && found->kind != DeclKind::alias))
    return nullptr;
  table_.symbol_of(*found, written);
  return found;
}

TypeRef NameResolver::apply(const Declaration& declaration, std::vector<TypeRef> outer,
                            std::vector<TypeRef> own, Doubts& doubts) {
  // A protocol's arguments only constrain its associated types.
  if (declaration.kind == DeclKind::protocol) own.clear();
  std::vector<TypeRef> arguments = std::move(outer);
  arguments.insert(arguments.end(), own.begin(), own.end());
  if (arguments.size() != declaration.parameters.size() && !is_imported(declaration.name))
    arguments.resize(declaration.parameters.size(), not_inferred("_"));
  if (declaration.kind != DeclKind::alias) {
    if (declaration.parameters.empty()) arguments.clear();
    return universe_.type_of(declaration, std::move(arguments));
  }
  if (declaration.from_source && !declaration.underlying) resolve_alias(table_.symbol_of(declaration));
  if (!declaration.underlying) return universe_.type_of(declaration, std::move(arguments));
  add_doubts(doubts, declaration.doubts);
  const TypeRef target = Substitution(types(), declaration, arguments).of(declaration.underlying);
  if (target->height > tallest_type)
    return types().unresolved(without_module(declaration.name),
                              fmt::format("types are limited to {} levels", tallest_type));
  // `typealias List = Array` leaves the arguments to each use.
  const Symbol* const named = !own.empty() && declaration.parameters.empty() ? symbol_of(target) : nullptr;
  if (named || (target->declared_as == DeclKind::alias && depth_ < longest_chain_of_lookups)) {
    const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    const Symbol* const next = named ? named : symbol_of(target);
    if (next && next->declaration != &declaration)
      return apply(*next->declaration, {}, named ? std::move(own) : all_arguments(target), doubts);
  }
  return target;
}

void NameResolver::resolve_alias(Symbol& alias) {
  Declaration& declaration = *alias.own;
  if (!alias.alias->target) {
    declaration.underlying = types().unresolved(
        alias.head->name, fmt::format("the associated type {} is inferred", alias.head->name),
        "declare it with a typealias");
    return;
  }
  // It stays in place for whoever meets the alias while it is being resolved.
  declaration.underlying = types().unresolved(
      alias.head->name, fmt::format("the alias {} leads back to itself, or through more than {} others",
                                    alias.head->name, longest_chain_of_lookups));
  if (depth_ >= longest_chain_of_lookups) return;
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  Doubts doubts;
  declaration.underlying = resolve_as_written(*alias.alias->target, alias.scope(), doubts);
  declaration.doubts = std::move(doubts);
}

const std::vector<TypeRef>& NameResolver::ancestors_of(Symbol& symbol) {
  const auto [entry, is_new] = ancestors_.try_emplace(&symbol);
  std::vector<TypeRef>& known = entry->second;
  if (!is_new || depth_ >= longest_chain_of_lookups) return known;
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  std::vector<TypeRef> all;
  const auto add = [&](TypeRef type) {
    if (all.size() < most_ancestors_searched && std::ranges::count(all, type) == 0) all.push_back(type);
  };
  if (!symbol.own && symbol.declaration->superclass) add(symbol.declaration->superclass);
  for (const Scope* body : symbol.bodies) {
    for (const syntax::TypeSyntax& written : body->syntax->inherited) {
      Doubts doubts;
      const TypeRef parent = resolve_as_written(written, *body, doubts, {.by_value = false});
      parent->node == Node::existential ? void(std::ranges::for_each(parent->children, add)) : add(parent);
    }
  }
  const std::size_t direct = all.size();
  for (std::size_t index = 0; index < direct; ++index) {
    const TypeRef parent = all[index];
    Symbol* const inherited = parent->declared_as == DeclKind::structure ? nullptr : symbol_of(parent);
    if (!inherited) continue;
    for (const TypeRef ancestor : ancestors_of(*inherited)) add(as_member_of(ancestor, parent));
  }
  return known = std::move(all);
}

TypeRef NameResolver::as_member_of(TypeRef type, TypeRef owner) {
  const Symbol* const symbol =
      type->is_dependent && owner->node == Node::nominal ? symbol_of(owner) : nullptr;
  if (!symbol) return type;
  const TypeRef result = Substitution(types(), *symbol->declaration, all_arguments(owner)).of(type);
  return result->height > tallest_type ? not_inferred("_") : result;
}

}  // namespace ivarfit::swift::source
