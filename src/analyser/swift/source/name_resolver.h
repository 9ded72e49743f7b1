#pragma once

#include <llvm/ADT/StringMap.h>

#include <span>
#include <unordered_map>
#include <vector>

#include "swift/source/c_names.h"
#include "swift/source/symbols.h"
#include "swift/source/top_level.h"
#include "swift/source/undeclared.h"
#include "swift/system/system_types.h"

namespace ivarfit::swift::source {

/// Turns types as they are written into types of the universe. Aliases are replaced by what they stand for.
/// What a result rests on is added to `doubts`.
class NameResolver {
 public:
  NameResolver(const Sources& sources, Universe& universe, const Report& report);

  /// For a stored value. What nothing declares is guessed at, or else `unresolved`.
  TypeRef resolve(const syntax::TypeSyntax& type, const Scope& scope, Doubts& doubts);
  /// The same with no guess about the outermost type.
  TypeRef resolve_as_written(const syntax::TypeSyntax& type, const Scope& scope, Doubts& doubts,
                             Use use = {});
  std::vector<TypeRef> resolve_all(std::span<const syntax::TypeSyntax> types, const Scope& scope,
                                   Doubts& doubts);

  // These give null if there is no such type. Generic arguments that are left out are `unresolved`.
  TypeRef find_type(Text name, std::vector<TypeRef> arguments, const Scope& scope, Doubts& doubts,
                    Use use = {});
  TypeRef find_member_type(TypeRef base, Text name, std::vector<TypeRef> arguments, const Scope& scope,
                           Doubts& doubts, Use use = {});
  TypeRef find_in_module(Text module, Text name, std::vector<TypeRef> arguments, const Scope& scope,
                         Doubts& doubts);

  /// A type of the standard library or the SDK, whatever the project declares.
  TypeRef system_type(Text name, std::vector<TypeRef> arguments = {});
  /// A type that only the compiler could infer.
  TypeRef not_inferred(Text spelling);

  /// Null for anything but a nominal type that something declares, or an undeclared one that the source
  /// extends.
  Symbol* symbol_of(TypeRef type);
  /// Its superclasses and protocols, nearest first, in terms of its own parameters.
  const std::vector<TypeRef>& ancestors_of(Symbol& symbol);
  /// A `type` that is written inside `owner`'s declaration, with `owner`'s generic arguments put in.
  TypeRef as_member_of(TypeRef type, TypeRef owner);
  TypeRef type_of(const Symbol& symbol) { return universe_.type_of(*symbol.declaration); }

  TypePool& types() { return universe_.types(); }
  SymbolTable& table() { return table_; }
  SystemTypes& system() { return system_; }
  CNames& c_names() { return c_names_; }
  [[nodiscard]] const Undeclared& undeclared() const { return undeclared_; }

 private:
  const Declaration* declared_elsewhere(Atom name);
  void bind_extensions();
  TypeRef resolve_member(const syntax::TypeSyntax& type, const Scope& scope, Doubts& doubts, Use use);
  TypeRef resolve_existential(const syntax::TypeSyntax& type, const Scope& scope, Doubts& doubts);
  TypeRef resolve_function(const syntax::TypeSyntax& type, const Scope& scope, Doubts& doubts);
  TypeRef resolve_tuple(const syntax::TypeSyntax& type, const Scope& scope, Doubts& doubts);
  const Declaration* find_nested(Symbol& owner, Text name, const Unit& unit, Doubts& doubts, Use use);
  TypeRef timeline_entry_of(const Symbol& provider, Doubts& doubts);
  /// `outer` are the generic arguments of the types around it.
  TypeRef apply(const Declaration& declaration, std::vector<TypeRef> outer, std::vector<TypeRef> own,
                Doubts& doubts);
  void resolve_alias(Symbol& alias);

  Universe& universe_;
  SystemTypes system_;
  SymbolTable table_;
  CNames c_names_;
  TopLevel top_level_;
  Undeclared undeclared_;
  llvm::StringMap<Symbol*> extended_undeclared_;
  std::unordered_map<const Symbol*, std::vector<TypeRef>> ancestors_;
  /// How many aliases and inheritance clauses are being resolved, one for the other.
  unsigned depth_ = 0;
};

}  // namespace ivarfit::swift::source
