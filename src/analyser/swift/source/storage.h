#pragma once

#include <llvm/ADT/StringMap.h>

#include <cstdint>

#include "swift/source/inference.h"
#include "swift/source/name_resolver.h"

namespace ivarfit::swift::source {

/// Works out what a struct, class or actor stores, under the names that its binary would have.
class Storage {
 public:
  Storage(NameResolver& resolver, const Sources& sources);

  /// Fills `properties`, and adds the doubts that the type's attributes and macros raise.
  void describe(const Scope& body, Declaration& into);

  /// Whether its size does not depend on this attribute of a type.
  bool is_harmless(const syntax::Attribute& attribute, const Scope& scope);

 private:
  enum class Role : std::uint8_t { none, wrapper, unknown };
  struct Meaning {
    Role role = Role::none;
    TypeRef type = nullptr;
  };

  Meaning meaning_of(const syntax::Attribute& attribute, const Scope& scope, Doubts& doubts);
  Property storage_of(const syntax::Property& property, const Scope& scope);
  TypeRef referent_of(const syntax::Property& property, const Scope& scope, Doubts& doubts);
  void apply_macros(const Scope& body, const syntax::Property& property, Property& stored);
  void add_macro_storage(const Scope& body, Declaration& into);

  // wrappers.cpp
  TypeRef wrap(TypeRef wrapper, const syntax::Attribute& attribute, TypeRef value, const Scope& scope,
               Doubts& doubts);
  TypeRef value_named_by(const syntax::Attribute& attribute, const Scope& scope, Doubts& doubts);

  NameResolver& resolver_;
  Inference inference_;
  /// The project's own, and whether each may change what is stored.
  llvm::StringMap<bool> macros_;
};

}  // namespace ivarfit::swift::source
