#pragma once

#include <llvm/ADT/StringSet.h>

#include "swift/source/symbols.h"

namespace ivarfit::swift::source {

/// What can be told about a type that no input declares, such as one of a package that is not checked out:
/// from how the project uses it, and failing that from its name.
class Undeclared {
 public:
  Undeclared(const SymbolTable& table, TypePool& types);

  /// The placeholder for it, which says what to supply.
  [[nodiscard]] TypeRef unresolved(Text name, const Unit& unit) const;

  /// Of a placeholder: the likely type, with a doubt; or the placeholder itself.
  [[nodiscard]] TypeRef as_value(TypeRef placeholder, Doubts& doubts) const;
  /// The same where it follows `any`.
  [[nodiscard]] TypeRef as_existential(TypeRef placeholder, Doubts& doubts) const;
  /// The same where it is `weak` or `unowned`.
  [[nodiscard]] TypeRef as_referent(TypeRef placeholder, Doubts& doubts) const;
  /// The same for the first name after the colon of `heir`. Null if it is a protocol.
  [[nodiscard]] TypeRef as_superclass(TypeRef placeholder, const syntax::TypeDeclaration& heir,
                                      Doubts& doubts) const;
  /// The same where it must be a class.
  [[nodiscard]] TypeRef as_class(TypeRef placeholder) const;

 private:
  [[nodiscard]] bool seems_protocol(Text name) const;
  [[nodiscard]] TypeRef class_bound_existential(TypeRef placeholder, Doubts& doubts) const;

  TypePool& types_;
  /// Names in places where only a class, or only a protocol, may stand.
  llvm::StringSet<> classes_;
  llvm::StringSet<> protocols_;
};

}  // namespace ivarfit::swift::source
