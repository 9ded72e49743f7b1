#include "source/recovery/declared_names.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclObjC.h>
#include <clang/AST/DeclTemplate.h>

#include "source/frontend/locator.h"

namespace ivarfit::source {
namespace {

void add_declared_names(const clang::DeclContext& scope, const Parse& parse, DeclaredNames& names) {
  for (const clang::Decl* declaration : scope.decls()) {
    if (parse.locator.file_of(declaration->getLocation()) == guesses_path) continue;
    if (const auto* name_space = llvm::dyn_cast<clang::NamespaceDecl>(declaration))
      names.namespaces.insert(name_space->getQualifiedNameAsString());
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::EnumDecl>(declaration)) {
      add_declared_names(*llvm::cast<clang::DeclContext>(declaration), parse, names);
    }
    // A forward declaration may be all there is of a superclass, or of a struct whose name is an unknown
    // macro.
    const auto* tag = llvm::dyn_cast<clang::TagDecl>(declaration);
    const auto* interface = llvm::dyn_cast<clang::ObjCInterfaceDecl>(declaration);
    if ((tag != nullptr && !tag->isCompleteDefinition()) ||
        (interface != nullptr && !interface->hasDefinition()))
      continue;
    if (llvm::isa<clang::TypeDecl, clang::ObjCInterfaceDecl, clang::EnumConstantDecl,
                  clang::ClassTemplateDecl>(declaration)) {
      names.entities.insert(llvm::cast<clang::NamedDecl>(declaration)->getName());
    }
  }
}

}  // namespace

DeclaredNames declared_names(const Parse& parse) {
  DeclaredNames names;
  add_declared_names(*parse.context.getTranslationUnitDecl(), parse, names);
  // An alias of something unknown leaves nothing in the AST.
  for (std::size_t position = 0; position < parse.trace.tokens.size(); ++position) {
    if (parse.trace.text_at(position + 2) != "=") continue;
    const std::string_view alias = parse.trace.text_at(position + 1);
    if (parse.trace.text_at(position) == "using") names.entities.insert(*names.aliases.insert(alias).first);
    if (parse.trace.text_at(position) != "namespace") continue;
    std::string& target = names.namespace_aliases[alias] = "";
    for (std::size_t part = position + 3; parse.trace.is_name_at(part) || parse.trace.text_at(part) == "::";
         ++part) {
      if (!target.empty() || parse.trace.is_name_at(part)) target += parse.trace.text_at(part);
    }
  }
  return names;
}

}  // namespace ivarfit::source
