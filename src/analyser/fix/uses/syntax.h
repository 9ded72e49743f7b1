#pragma once

#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <optional>
#include <string>
#include <vector>

namespace ivarfit::fix {

/// Clang's tree as flat lists, with the way back up. Instances of templates are included.
struct Syntax {
  explicit Syntax(clang::ASTContext& context);

  std::vector<const clang::Stmt*> statements;
  std::vector<const clang::Decl*> declarations;
  /// For each statement, the one around it, or else the declaration that it belongs to.
  llvm::DenseMap<const clang::Stmt*, llvm::PointerUnion<const clang::Stmt*, const clang::Decl*>> parents;
  llvm::DenseMap<const clang::Decl*, std::vector<const clang::Expr*>> references;
  /// The first character of each name in the text whose meaning the tree knows.
  llvm::DenseSet<const char*> resolved_names;

  /// Null at the top of a declaration's body or initial value.
  [[nodiscard]] const clang::Stmt* parent_of(const clang::Stmt* statement) const;
  /// The declaration that is directly above it, if no statement is.
  [[nodiscard]] const clang::Decl* owner_of(const clang::Stmt* statement) const;
};

/// A call or a message. Without an SDK a function may be undeclared, and only its name is known.
struct Call {
  std::string name;
  std::vector<const clang::Expr*> arguments;
  /// Null if it was not resolved, or is called through a pointer.
  const clang::NamedDecl* callee = nullptr;

  /// Null for an argument that no declared parameter takes.
  [[nodiscard]] const clang::ParmVarDecl* parameter_for(const clang::Expr* argument) const;
};

std::optional<Call> as_call(const clang::Stmt* statement);

}  // namespace ivarfit::fix
