#include "fix/uses/syntax.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Basic/SourceManager.h>

#include <algorithm>

namespace ivarfit::fix {
namespace {

// NOLINTBEGIN(readability-identifier-naming): the visitor calls these by Clang's names.
class SyntaxCollector : public clang::RecursiveASTVisitor<SyntaxCollector> {
 public:
  SyntaxCollector(Syntax& syntax, const clang::SourceManager& sources) : syntax_(syntax), sources_(sources) {}

  static bool shouldVisitTemplateInstantiations() { return true; }
  static bool shouldVisitImplicitCode() { return true; }

  bool TraverseDecl(clang::Decl* declaration) {
    if (declaration == nullptr) return true;
    syntax_.declarations.push_back(declaration);
    if (llvm::isa<clang::NamedDecl>(declaration) && !declaration->isInvalidDecl() &&
        !declaration->isImplicit())
      resolve(declaration->getLocation());
    // The compiler writes these anew for any order.
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function != nullptr && function->isImplicit() && function->isDefaulted()) return true;
    path_.emplace_back(declaration);
    RecursiveASTVisitor::TraverseDecl(declaration);
    path_.pop_back();
    return true;
  }

  /// A brace list has two forms that share their children. The later one, as Clang understood it, counts.
  bool dataTraverseStmtPre(clang::Stmt* statement) {
    if (!syntax_.parents.insert_or_assign(statement, path_.back()).second) return false;
    syntax_.statements.push_back(statement);
    path_.emplace_back(statement);
    return true;
  }
  bool dataTraverseStmtPost(clang::Stmt* /*statement*/) {
    path_.pop_back();
    return true;
  }

  bool VisitDeclRefExpr(clang::DeclRefExpr* name) {
    syntax_.references[name->getDecl()].push_back(name);
    return resolve(name->getLocation());
  }
  bool VisitMemberExpr(clang::MemberExpr* member) { return resolve(member->getMemberLoc()); }
  bool VisitObjCIvarRefExpr(clang::ObjCIvarRefExpr* ivar) { return resolve(ivar->getLocation()); }
  bool VisitObjCPropertyRefExpr(clang::ObjCPropertyRefExpr* name) { return resolve(name->getLocation()); }
  bool VisitObjCPropertyImplDecl(clang::ObjCPropertyImplDecl* property) {
    return resolve(property->getLocation()) && resolve(property->getPropertyIvarDeclLoc());
  }
  bool VisitObjCMethodDecl(clang::ObjCMethodDecl* method) {
    return method->isImplicit() || resolve(method->getSelectorStartLoc());
  }
  bool VisitObjCMessageExpr(clang::ObjCMessageExpr* message) {
    return message->getMethodDecl() == nullptr || resolve(message->getSelectorStartLoc());
  }
  bool VisitDesignatedInitExpr(clang::DesignatedInitExpr* value) {
    for (const clang::DesignatedInitExpr::Designator& designator : value->designators()) {
      if (designator.isFieldDesignator()) resolve(designator.getFieldLoc());
    }
    return true;
  }
  bool TraverseConstructorInitializer(clang::CXXCtorInitializer* initialiser) {
    if (initialiser->isWritten()) resolve(initialiser->getMemberLocation());
    return RecursiveASTVisitor::TraverseConstructorInitializer(initialiser);
  }
  bool VisitTagTypeLoc(clang::TagTypeLoc type) { return resolve_type(type.getNameLoc()); }
  bool VisitTypedefTypeLoc(clang::TypedefTypeLoc type) { return resolve_type(type.getNameLoc()); }
  bool VisitUsingTypeLoc(clang::UsingTypeLoc type) { return resolve_type(type.getNameLoc()); }

 private:
  /// The name, and each macro that it came through.
  bool resolve(clang::SourceLocation name) {
    for (; name.isValid(); name = sources_.getImmediateMacroCallerLoc(name)) {
      syntax_.resolved_names.insert(sources_.getCharacterData(sources_.getSpellingLoc(name)));
      if (name.isFileID()) break;
    }
    return true;
  }

  /// `make_unique<S>` names S, but says nothing of what becomes of it until the function is known.
  bool resolve_type(clang::SourceLocation name) {
    const auto* declaration = path_.back().dyn_cast<const clang::Decl*>();
    const bool is_lost = declaration != nullptr
                             ? declaration->isInvalidDecl()
                             : llvm::isa<clang::OverloadExpr, clang::CXXDependentScopeMemberExpr>(
                                   path_.back().get<const clang::Stmt*>());
    return is_lost || resolve(name);
  }

  Syntax& syntax_;
  const clang::SourceManager& sources_;
  std::vector<llvm::PointerUnion<const clang::Stmt*, const clang::Decl*>> path_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

Syntax::Syntax(clang::ASTContext& context) {
  SyntaxCollector(*this, context.getSourceManager()).TraverseDecl(context.getTranslationUnitDecl());
}

const clang::Stmt* Syntax::parent_of(const clang::Stmt* statement) const {
  return llvm::dyn_cast_if_present<const clang::Stmt*>(parents.lookup(statement));
}

const clang::Decl* Syntax::owner_of(const clang::Stmt* statement) const {
  return llvm::dyn_cast_if_present<const clang::Decl*>(parents.lookup(statement));
}

const clang::ParmVarDecl* Call::parameter_for(const clang::Expr* argument) const {
  llvm::ArrayRef<clang::ParmVarDecl*> parameters;
  if (const auto* method = llvm::dyn_cast_or_null<clang::ObjCMethodDecl>(callee)) {
    parameters = method->parameters();
  } else if (const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(callee)) {
    parameters = (function->isDefined() ? function->getDefinition() : function)->parameters();
  }
  const auto index = static_cast<std::size_t>(std::ranges::find(arguments, argument) - arguments.begin());
  return index < std::min(parameters.size(), arguments.size()) ? parameters[index] : nullptr;
}

std::optional<Call> as_call(const clang::Stmt* statement) {
  if (const auto* message = llvm::dyn_cast_or_null<clang::ObjCMessageExpr>(statement)) {
    return Call{message->getSelector().getAsString(),
                {message->getArgs(), message->getArgs() + message->getNumArgs()},
                message->getMethodDecl()};
  }
  if (const auto* made = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(statement))
    return Call{"", {made->getArgs(), made->getArgs() + made->getNumArgs()}, made->getConstructor()};

  Call call;
  const clang::Expr* function = nullptr;
  if (const auto* direct = llvm::dyn_cast_or_null<clang::CallExpr>(statement)) {
    function = direct->getCallee();
    call.callee = direct->getDirectCallee();
    // The object of a member operator is listed among its arguments, and is no parameter.
    const bool has_object = llvm::isa<clang::CXXOperatorCallExpr>(direct) &&
                            llvm::isa_and_nonnull<clang::CXXMethodDecl>(call.callee);
    call.arguments.assign(direct->getArgs() + (has_object ? 1 : 0), direct->getArgs() + direct->getNumArgs());
  } else if (const auto* broken = llvm::dyn_cast_or_null<clang::RecoveryExpr>(statement)) {
    const llvm::ArrayRef<const clang::Expr*> parts = broken->subExpressions();
    if (parts.empty() || !llvm::isa<clang::UnresolvedLookupExpr>(parts.front())) return std::nullopt;
    function = parts.front();
    call.arguments.assign(parts.begin() + 1, parts.end());
  } else {
    return std::nullopt;
  }
  if (const auto* lookup = llvm::dyn_cast<clang::UnresolvedLookupExpr>(function))
    call.name = lookup->getName().getAsString();
  if (call.callee != nullptr) call.name = call.callee->getNameAsString();
  return call;
}

}  // namespace ivarfit::fix
