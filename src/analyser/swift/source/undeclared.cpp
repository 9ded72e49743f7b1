#include "swift/source/undeclared.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <initializer_list>
#include <limits>

#include "support/wording.h"

namespace ivarfit::swift::source {
namespace {

constexpr std::uint32_t inhabitants_of_a_reference = std::numeric_limits<std::int32_t>::max();

Text last_name_of(Text dotted) { return dotted.substr(dotted.rfind('.') + 1); }

bool ends_with_any(Text name, std::initializer_list<Text> ends) {
  return std::ranges::any_of(ends, [&](Text end) { return name.ends_with(end); });
}

/// As in RCTBridge.
bool has_objc_prefix(Text name) {
  return name.size() > 3 && std::ranges::all_of(name.substr(0, 3), llvm::isUpper) &&
         name.find('.') == Text::npos;
}

bool names_a_delegate(Text name) { return ends_with_any(name, {"Delegate", "DataSource"}); }

bool names_a_class(Text name) {
  if (ends_with_any(
          name, {"Controller", "Manager", "Coordinator", "Cache", "Session", "Store", "Queue", "Operation"}))
    return true;
  return has_objc_prefix(name) &&
         !ends_with_any(name, {"Type",    "State",    "Status",   "Mode",      "Style",       "Kind",
                               "Options", "Flags",    "Mask",     "ID",        "Level",       "Code",
                               "Reason",  "Policy",   "Position", "Direction", "Orientation", "Block",
                               "Handler", "Callback", "Key",      "Name",      "_t"});
}

bool overrides_something(const syntax::TypeDeclaration& type) {
  return std::ranges::any_of(type.members.properties, &syntax::Head::is_override) ||
         std::ranges::any_of(type.members.functions, &syntax::Head::is_override);
}

}  // namespace

Undeclared::Undeclared(const SymbolTable& table, TypePool& types) : types_(types) {
  const auto note_inherited = [&](const syntax::TypeDeclaration& type) {
    std::span<const syntax::TypeSyntax> names = type.inherited;
    if (names.empty() || type.introducer == syntax::Introducer::protocol) return;
    if (type.introducer == syntax::Introducer::class_type && overrides_something(type))
      classes_.insert(names[0].name);
    // The first may be a superclass or a raw type.
    if (type.introducer != syntax::Introducer::structure && type.introducer != syntax::Introducer::extension)
      names = names.subspan(1);
    for (const syntax::TypeSyntax& name : names) protocols_.insert(name.name);
  };
  for (const Scope& scope : table.scopes()) {
    if (scope.syntax) note_inherited(*scope.syntax);
  }
  for (const SymbolTable::Extension& extension : table.extensions()) note_inherited(*extension.syntax);
}

TypeRef Undeclared::unresolved(Text name, const Unit& unit) const {
  const std::string remedy = unit.missing_imports.empty()
                                 ? "pass --with and the source or the framework that declares it"
                                 : fmt::format("pass --with and the source or the framework of {}",
                                               series_of(unit.missing_imports, 3));
  return types_.unresolved(name, fmt::format("no input declares {}", name), remedy);
}

bool Undeclared::seems_protocol(Text name) const {
  return protocols_.contains(last_name_of(name)) || names_a_delegate(name) ||
         ends_with_any(name, {"Protocol", "able", "ible", "Providing"});
}

TypeRef Undeclared::as_class(TypeRef placeholder) const {
  return types_.nominal(
      {fmt::format("{}{}", imported_prefix, last_name_of(placeholder->name)), DeclKind::class_type});
}

TypeRef Undeclared::as_value(TypeRef placeholder, Doubts& doubts) const {
  const Text name = last_name_of(placeholder->name);
  if (!classes_.contains(name)) {
    if (protocols_.contains(name) || names_a_delegate(name)) return as_existential(placeholder, doubts);
    if (!names_a_class(name) || seems_protocol(name)) return placeholder;
  }
  assume(doubts, codes::undeclared_name, fmt::format("{}, which is taken to be a class", placeholder->detail),
         placeholder->remedy);
  return as_class(placeholder);
}

TypeRef Undeclared::as_existential(TypeRef placeholder, Doubts& doubts) const {
  if (has_objc_prefix(placeholder->name) || names_a_delegate(placeholder->name))
    return class_bound_existential(placeholder, doubts);
  assume(doubts, codes::undeclared_name,
         fmt::format("{}, which is taken to be a protocol that any type may adopt", placeholder->detail),
         placeholder->remedy);
  return types_.opaque(placeholder->name, {40, 8, inhabitants_of_a_reference});
}

TypeRef Undeclared::class_bound_existential(TypeRef placeholder, Doubts& doubts) const {
  const bool is_objc = has_objc_prefix(placeholder->name);
  assume(doubts, codes::undeclared_name,
         fmt::format("{}, which is taken to be {}", placeholder->detail,
                     is_objc ? "an Objective-C protocol" : "a Swift protocol for classes"),
         placeholder->remedy);
  if (is_objc)
    return types_.nominal({fmt::format("{}{}", imported_prefix, placeholder->name), DeclKind::protocol});
  return types_.existential(
      {types_.nominal({fmt::format("{}.{}", no_module, placeholder->name), DeclKind::protocol})}, true);
}

TypeRef Undeclared::as_referent(TypeRef placeholder, Doubts& doubts) const {
  if (seems_protocol(placeholder->name)) return class_bound_existential(placeholder, doubts);
  assume(doubts, codes::undeclared_name, fmt::format("{}, which is taken to be a class", placeholder->detail),
         placeholder->remedy);
  return as_class(placeholder);
}

TypeRef Undeclared::as_superclass(TypeRef placeholder, const syntax::TypeDeclaration& heir,
                                  Doubts& doubts) const {
  const Text name = last_name_of(placeholder->name);
  if (overrides_something(heir) || classes_.contains(name) || !seems_protocol(name))
    return as_class(placeholder);
  if (!protocols_.contains(name))
    assume(doubts, codes::undeclared_name,
           fmt::format("{}, which is taken to be a protocol and no superclass", placeholder->detail),
           placeholder->remedy);
  return nullptr;
}

}  // namespace ivarfit::swift::source
