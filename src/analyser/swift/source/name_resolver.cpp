// From the syntax of a type to a type. Finding what a name means is in lookup.cpp.
#include "swift/source/name_resolver.h"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <utility>

#include "swift/types/spelling.h"

namespace ivarfit::swift::source {

using Written = syntax::TypeSyntax::Form;

NameResolver::NameResolver(const Sources& sources, Universe& universe, const Report& report)
    : universe_(universe),
      system_(universe.types(), report.target),
      table_(sources.files, universe, [this](Atom name) { return declared_elsewhere(name); }),
      c_names_(sources.c_exports, report, universe, system_),
      top_level_(table_, universe, c_names_, system_),
      undeclared_(table_, universe.types()) {
  bind_extensions();
}

const Declaration* NameResolver::declared_elsewhere(Atom name) {
  const Declaration* const built = universe_.find(name);
  return built && !built->from_source ? built : system_.find(name);
}

void NameResolver::bind_extensions() {
  for (const SymbolTable::Extension& extension : table_.extensions()) {
    Doubts doubts;
    const TypeRef type =
        resolve_as_written(extension.syntax->extended, *extension.file, doubts, {.by_value = false});
    Symbol* extended = symbol_of(type);
    if (!extended) {
      const Atom name = type->node == Node::unresolved ? type->name : Atom(extension.syntax->name);
      extended = &table_.symbol_of(table_.keep({.kind = DeclKind::unknown,
                                                .name = fmt::format("{}.{}", no_module, name),
                                                .identity = "undeclared"}));
      extended_undeclared_[name] = extended;
    }
    table_.bind(extension, *extended, [this](Atom name) { return declared_elsewhere(name); });
  }
  // What was worked out meanwhile did not see every extension.
  ancestors_.clear();
  for (Symbol& symbol : table_.symbols()) {
    if (symbol.alias) symbol.own->underlying = nullptr;
  }
}

Symbol* NameResolver::symbol_of(TypeRef type) {
  if (type->node == Node::unresolved) return extended_undeclared_.lookup(type->name);
  if (type->node != Node::nominal) return nullptr;
  if (Symbol* known = table_.find(type)) return known;
  const Declaration* declaration = universe_.find(type->name, type->identity, type->declared_as);
  if (!declaration) declaration = system_.find(type->name, type->declared_as);
  return declaration ? &table_.symbol_of(*declaration)
                     : extended_undeclared_.lookup(without_module(type->name));
}

TypeRef NameResolver::system_type(Text name, std::vector<TypeRef> arguments) {
  const Declaration* const found = system_.find_written(name);
  Doubts doubts;
  return found ? apply(*found, {}, std::move(arguments), doubts)
               : types().unresolved(name, fmt::format("no input declares {}", name));
}

TypeRef NameResolver::not_inferred(Text spelling) {
  return types().unresolved(spelling, "it is not written, and only the compiler can infer it",
                            "write the property's type");
}

std::vector<TypeRef> NameResolver::resolve_all(std::span<const syntax::TypeSyntax> types, const Scope& scope,
                                               Doubts& doubts) {
  std::vector<TypeRef> all;
  all.reserve(types.size());
  for (const syntax::TypeSyntax& type : types) all.push_back(resolve(type, scope, doubts));
  return all;
}

TypeRef NameResolver::resolve(const syntax::TypeSyntax& type, const Scope& scope, Doubts& doubts) {
  const TypeRef written = resolve_as_written(type, scope, doubts);
  return written->node == Node::unresolved ? undeclared_.as_value(written, doubts) : written;
}

TypeRef NameResolver::resolve_as_written(const syntax::TypeSyntax& type, const Scope& scope, Doubts& doubts,
                                         Use use) {
  const auto part = [&](std::size_t index) { return resolve(type.parts[index], scope, doubts); };
  // An element's size is not the collection's.
  Doubts of_elements;
  const auto element = [&](std::size_t index) { return resolve(type.parts[index], scope, of_elements); };
  switch (type.form) {
    case Written::name:
    case Written::member: return resolve_member(type, scope, doubts, use);
    case Written::optional: return types().optional(part(0));
    case Written::array: return types().array(element(0));
    case Written::dictionary: return types().dictionary(element(0), element(1));
    case Written::inline_array: return system_type("InlineArray", {part(0), part(1)});
    case Written::tuple: return resolve_tuple(type, scope, doubts);
    case Written::function: return resolve_function(type, scope, of_elements);
    case Written::composition:
    case Written::existential: return resolve_existential(type, scope, doubts);
    case Written::metatype:
      // Only parentheses can put `any` inside: (any P).Type.
      return type.parts[0].form == Written::existential ? types().protocol_metatype(part(0))
                                                        : types().metatype(part(0));
    case Written::protocol_metatype: return types().protocol_metatype(part(0));
    case Written::suppressed:
      return type.parts[0].form == Written::metatype ? types().metatype(types().existential({}))
                                                     : types().existential({});
    case Written::number:
      if (std::uint64_t value = 0; !llvm::StringRef(type.name).getAsInteger(0, value))
        return types().integer(value);
      break;
    case Written::opaque: return not_inferred(type.text);
    default: break;
  }
  return types().unresolved(type.text,
                            fmt::format("{} is of a kind that is not laid out from source", type.text),
                            "give the built binary too");
}

TypeRef NameResolver::resolve_member(const syntax::TypeSyntax& type, const Scope& scope, Doubts& doubts,
                                     Use use) {
  const bool has_base = type.form == Written::member;
  Doubts of_arguments;
  std::vector<TypeRef> arguments =
      resolve_all(std::span(type.parts).subspan(has_base ? 1 : 0), scope, of_arguments);
  TypeRef found = nullptr;
  std::string spelling(type.name);
  if (has_base) {
    const TypeRef base = resolve_as_written(type.parts[0], scope, doubts, {.by_value = false});
    found = find_member_type(base, type.name, arguments, scope, doubts, use);
    if (!found && type.parts[0].form == Written::name)
      found = find_in_module(type.parts[0].name, type.name, arguments, scope, doubts);
    if (!found) spelling = fmt::format("{}.{}", type.parts[0].text, type.name);
  } else {
    found = find_type(type.name, std::move(arguments), scope, doubts, use);
  }
  if (!found) return undeclared_.unresolved(spelling, *scope.unit);
  const bool holds_no_argument = (use.by_value && is_reference(found->declared_as)) ||
                                 found->name == "Swift.Array" || found->name == "Swift.Set" ||
                                 found->name == "Swift.Dictionary";
  if (!holds_no_argument) add_doubts(doubts, of_arguments);
  return found;
}

TypeRef NameResolver::resolve_existential(const syntax::TypeSyntax& type, const Scope& scope,
                                          Doubts& doubts) {
  std::vector<TypeRef> members;
  bool class_bound = false;
  for (const syntax::TypeSyntax& part : type.parts) {
    const TypeRef member = resolve_as_written(part, scope, doubts);
    if (type.parts.size() == 1)
      return member->node == Node::unresolved ? undeclared_.as_existential(member, doubts) : member;
    const TypeRef likely = member->node == Node::unresolved ? undeclared_.as_value(member, doubts) : member;
    if (likely->node == Node::existential) {
      class_bound = class_bound || likely->class_bound;
      members.insert(members.end(), likely->children.begin(), likely->children.end());
    } else if (likely->node == Node::nominal) {
      members.push_back(likely);
    } else {
      return member;
    }
  }
  std::vector<TypeRef> distinct;
  for (const TypeRef member : members) {
    if (std::ranges::count(distinct, member) == 0) distinct.push_back(member);
  }
  return types().existential(std::move(distinct), class_bound);
}

TypeRef NameResolver::resolve_function(const syntax::TypeSyntax& type, const Scope& scope, Doubts& doubts) {
  std::vector<TypeRef> parameters = resolve_all(type.parts, scope, doubts);
  const TypeRef result = parameters.back();
  parameters.pop_back();
  Convention convention = Convention::swift;
  if (type.name == "block") convention = Convention::block;
  if (type.name == "c" || type.name == "thin") convention = Convention::c;
  return types().function(std::move(parameters), result, convention);
}

TypeRef NameResolver::resolve_tuple(const syntax::TypeSyntax& type, const Scope& scope, Doubts& doubts) {
  std::vector<Atom> labels;
  labels.reserve(type.parts.size());
  for (const syntax::TypeSyntax& part : type.parts) labels.emplace_back(part.label);
  return types().tuple(resolve_all(type.parts, scope, doubts), std::move(labels));
}

}  // namespace ivarfit::swift::source
