#pragma once

#include <clang/AST/Decl.h>
#include <clang/AST/TypeLoc.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include "source/audit/audit.h"
#include "source/frontend/compiler.h"

namespace ivarfit::source {

/// Follows a type through everything that its size rests on: typedefs, enumerations, members, bases and
/// constants. A bad one of these turns into `int` without a word at the place where it is used.
class TypeAudit {
 public:
  explicit TypeAudit(const Parse& parse) : parse_(parse), audit_(parse.trace, parse.unit) {}

  /// Its type, width and alignment.
  Findings of_field(const clang::FieldDecl& field);
  Findings of_type(const clang::TypeSourceInfo* type);
  Findings of_record(const clang::RecordDecl& record);
  /// Its enumerators' values as well as its size.
  Findings of_enumerators(const clang::EnumDecl& enumeration);

 private:
  Findings finish();
  void visit(clang::TypeLoc type);
  void visit(clang::QualType type);
  void visit(const clang::Stmt* expression);
  void visit_arguments(clang::TemplateSpecializationTypeLoc type);
  void visit_field(const clang::FieldDecl& field);
  void visit_record(const clang::RecordDecl& record);
  void visit_enumeration(const clang::EnumDecl& enumeration, bool with_values);
  void visit_alignment(const clang::Decl& declaration);
  /// Audits its own statement. Returns false if it was seen before, or is a placeholder.
  bool enter(const clang::NamedDecl& declaration);

  const Parse& parse_;
  Audit audit_;
  Findings findings_;
  llvm::DenseSet<const clang::Decl*> visited_;
  llvm::DenseMap<const clang::RecordDecl*, Findings> bodies_;
  /// A template's argument need not be complete.
  bool in_argument_ = false;
  /// Even those on which the size of one of the prelude's templates does not rest.
  bool every_argument_ = false;
};

}  // namespace ivarfit::source
