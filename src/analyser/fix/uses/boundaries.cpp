// Where a struct passes to code that this file does not show. Another file of the project will be compiled
// again, so it is enough that one of them defines the function. A library would keep the old order.
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclObjC.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/ExprObjC.h>
#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include "fix/uses/inspection.h"

namespace ivarfit::fix {
namespace {

bool is_defined_here(const clang::NamedDecl& declaration) {
  if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration))
    return variable->hasDefinition() != clang::VarDecl::DeclarationOnly || variable->hasInit();
  if (const auto* method = llvm::dyn_cast<clang::ObjCMethodDecl>(&declaration))
    return method->hasBody() || method->isPropertyAccessor();
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  return function == nullptr || function->isDefined() || function->isDefaulted() || function->isPureVirtual();
}

/// Enough to tell a function from its overloads, and the same in every file that declares it.
std::string link_name(const clang::NamedDecl& declaration) {
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  if (llvm::isa<clang::ObjCMethodDecl>(declaration)) return declaration.getNameAsString();
  std::string name = declaration.getQualifiedNameAsString();
  if (function == nullptr || function->isExternC()) return name;
  std::vector<std::string> types;
  for (const clang::ParmVarDecl* parameter : function->parameters())
    types.push_back(parameter->getType().getCanonicalType().getUnqualifiedType().getAsString(
        function->getASTContext().getPrintingPolicy()));
  return fmt::format("{}({})", name, llvm::join(types, ", "));
}

const clang::NamedDecl* referred_to_by(const clang::Stmt& statement) {
  if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&statement)) return name->getDecl();
  if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(&statement)) return member->getMemberDecl();
  const std::optional<Call> call = as_call(&statement);
  return call && !llvm::isa<clang::CallExpr>(statement) ? call->callee : nullptr;
}

void add_import(Inspection& inspection, const clang::Stmt& statement) {
  const clang::NamedDecl* declaration = referred_to_by(statement);
  if (declaration == nullptr || is_defined_here(*declaration)) return;
  for (const std::size_t subject : inspection.carried_by(*declaration))
    inspection.results_for(subject).imports.push_back(
        {link_name(*declaration), inspection.place_of(statement.getBeginLoc())});
}

/// Nothing says what becomes of a value that goes to `...`, or to a function that was never declared.
void check_arguments(Inspection& inspection, const Call& call) {
  if (call.callee == nullptr && call.name.empty()) return;
  for (const clang::Expr* argument : call.arguments) {
    const bool is_declared = call.parameter_for(argument) != nullptr;
    if (!is_declared && !inspection.excused.contains(argument))
      inspection.report(inspection.reached_from(argument->getType()), "the call", argument->getBeginLoc());
  }
}

/// The value goes into an expression that Clang could not make sense of, or comes out of one.
void check_broken(Inspection& inspection, const clang::Expr& broken) {
  const bool is_lost =
      llvm::isa<clang::RecoveryExpr>(broken) || (broken.containsErrors() && broken.isTypeDependent());
  if (!is_lost || llvm::isa<clang::InitListExpr, clang::DesignatedInitExpr>(broken)) return;
  SubjectSet concerned = inspection.reached_from(broken.getType());
  for (const clang::Stmt* child : broken.children()) {
    const auto* operand = llvm::dyn_cast_or_null<clang::Expr>(child);
    if (operand != nullptr && !inspection.excused.contains(operand))
      concerned.merge(inspection.reached_from(operand->getType()));
  }
  if (const auto* variable = llvm::dyn_cast_or_null<clang::ValueDecl>(inspection.syntax.owner_of(&broken)))
    concerned.merge(inspection.reached_from(variable->getType()));
  inspection.report_unparsed(concerned, broken.getBeginLoc());
}

void check_linked(Inspection& inspection, const clang::NamedDecl& declaration,
                  const llvm::StringMap<SubjectSet>& linked) {
  const bool is_method = llvm::isa<clang::ObjCMethodDecl>(declaration);
  const bool is_linked = llvm::isa<clang::FunctionDecl, clang::VarDecl>(declaration) &&
                         !declaration.isCXXClassMember() && declaration.getIdentifier() != nullptr &&
                         declaration.hasExternalFormalLinkage();
  if (!is_linked && !is_method && !llvm::isa<clang::FunctionDecl, clang::VarDecl>(declaration)) return;
  const SubjectSet carried = inspection.carried_by(declaration);
  for (const std::size_t subject : carried) {
    SubjectUses& results = inspection.results_for(subject);
    if (is_defined_here(declaration)) results.exports.insert(link_name(declaration));
    if (is_linked) results.linked_names.insert(declaration.getNameAsString());
  }
  if (!is_linked) return;
  for (const std::size_t subject : linked.lookup(declaration.getName())) {
    if (!carried.contains(subject))
      inspection.report({subject}, "the other declaration of " + declaration.getNameAsString(),
                        declaration.getLocation());
  }
}

}  // namespace

void check_boundaries(Inspection& inspection) {
  for (const clang::Stmt* statement : inspection.syntax.statements) {
    add_import(inspection, *statement);
    if (const auto* expression = llvm::dyn_cast<clang::Expr>(statement))
      check_broken(inspection, *expression);
    // In a template, a call is resolved for each instance.
    const std::optional<Call> call = as_call(statement);
    if (call && !llvm::cast<clang::Expr>(statement)->isTypeDependent()) check_arguments(inspection, *call);
  }
  llvm::StringMap<SubjectSet> linked;
  for (std::size_t subject = 0; subject < inspection.subjects.size(); ++subject) {
    for (const std::string& name : inspection.subjects[subject].linked_names) linked[name].insert(subject);
  }
  for (const clang::Decl* declaration : inspection.syntax.declarations) {
    if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration))
      check_linked(inspection, *named, linked);
  }
}

}  // namespace ivarfit::fix
