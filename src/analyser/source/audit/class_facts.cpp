#include "source/audit/class_facts.h"

#include <clang/AST/ASTContext.h>

#include <algorithm>

#include "source/frontend/locator.h"
#include "source/sdk/stand_in_audit.h"

namespace ivarfit::source {
namespace {

std::vector<const clang::ObjCContainerDecl*> declarations_of(const clang::ObjCInterfaceDecl& interface) {
  std::vector<const clang::ObjCContainerDecl*> containers{&interface};
  containers.insert(containers.end(), interface.known_extensions_begin(), interface.known_extensions_end());
  return containers;
}

std::size_t position_in(const Parse& parse, clang::SourceLocation location) {
  return parse.trace.position_of(location.getRawEncoding()).value_or(parse.trace.tokens.size());
}

/// A member of a broken C++ class becomes `int`, with no error where it is used.
bool fell_back_to_int(const clang::ObjCPropertyDecl& property, TokenRange statement, const Parse& parse) {
  const auto says_int = [](const Token& token) { return token.text == "int" || token.text == "signed"; };
  return property.getType().getTypePtr() == parse.context.IntTy.getTypePtr() &&
         std::ranges::none_of(parse.trace.tokens_in(statement), says_int);
}

class DeclarationChecker {
 public:
  DeclarationChecker(const clang::ObjCImplementationDecl& implementation, const Parse& parse,
                     TypeAudit& types, Findings& findings)
      : implementation_(implementation),
        interface_(*implementation.getClassInterface()->getDefinition()),
        parse_(parse),
        audit_(parse.trace, parse.unit),
        types_(types),
        findings_(findings) {}

  ClassDeclarations run() {
    gather_facts();
    check_interface();
    check_ancestors();
    audit_system_ancestors(interface_, facts_.automatic_properties, parse_, findings_);
    return std::move(facts_);
  }

 private:
  [[nodiscard]] std::size_t position_of(clang::SourceLocation location) const {
    return position_in(parse_, location);
  }

  void note_parsed(const clang::ObjCContainerDecl& container) {
    if (!container.isInvalidDecl()) facts_.parsed.insert(position_of(container.getAtStartLoc()));
    for (const clang::Decl* member : container.decls()) {
      if (const auto* property = llvm::dyn_cast<clang::ObjCPropertyDecl>(member)) {
        facts_.parsed.insert(position_of(property->getAtLoc()));
      } else if (llvm::isa<clang::ObjCIvarDecl>(member)) {
        facts_.parsed.insert(position_of(member->getLocation()));
      } else if (!member->isImplicit()) {
        facts_.parsed.insert(position_of(member->getBeginLoc()));
      }
    }
  }

  void note_protocol(const clang::ObjCProtocolDecl& protocol) {
    const clang::ObjCProtocolDecl* definition = protocol.getDefinition();
    if (definition == nullptr || facts_.parsed.contains(position_of(definition->getAtStartLoc()))) return;
    note_parsed(*definition);
    for (const clang::ObjCProtocolDecl* inherited : definition->protocols()) note_protocol(*inherited);
  }

  void add_property(const clang::ObjCPropertyDecl& property) {
    const auto* backing =
        implementation_.FindPropertyImplDecl(property.getIdentifier(), property.getQueryKind());
    const clang::ObjCIvarDecl* ivar = backing != nullptr ? backing->getPropertyIvarDecl() : nullptr;
    const bool automatic = backing == nullptr || backing->getBeginLoc().isInvalid();
    PropertyFacts facts{property.getName(), position_of(property.getAtLoc()),
                        ivar != nullptr && ivar->getSynthesize()};
    if (automatic && (ivar == nullptr || facts.has_ivar) && property.isInstanceProperty()) {
      facts.accessors.push_back(property.getGetterName().getAsString());
      if (!property.isReadOnly()) facts.accessors.push_back(property.getSetterName().getAsString());
      if (facts.has_ivar) facts_.automatic_properties.push_back(facts.name);
      if (facts.has_ivar && property.isReadOnly() && has_written(property.getGetterName()) &&
          property.getDeclContext() == &interface_) {
        findings_.note(
            {codes::compiler_version,
             fmt::format("the place of {} depends on the compiler version: Clang 14 and older put it later",
                         ivar->getNameAsString())});
      }
    }
    if (property.isInvalidDecl() && audit_.faults_in(statement_at(parse_.trace, facts.position)).empty()) {
      findings_.doubt(Certainty::unknown, codes::compile_error,
                      fmt::format("the property {} has an error", facts.name));
    }
    facts_.properties.push_back(std::move(facts));
  }

  [[nodiscard]] bool has_written(clang::Selector selector) const {
    const clang::ObjCMethodDecl* method = implementation_.getInstanceMethod(selector);
    return method != nullptr && !method->isSynthesizedAccessorStub();
  }

  void gather_facts() {
    facts_.name = interface_.getName();
    facts_.implementation = position_of(implementation_.getAtStartLoc());
    note_parsed(implementation_);
    for (const clang::ObjCContainerDecl* container : declarations_of(interface_)) {
      note_parsed(*container);
      for (const clang::ObjCPropertyDecl* property : container->properties()) add_property(*property);
    }
  }

  void check_interface() {
    if (interface_.isImplicitInterfaceDecl()) {
      findings_.doubt(Certainty::unknown, codes::undeclared_name, "its @interface was not seen",
                      audit_.remedy_for_name(interface_.getName()));
    }
    for (const clang::ObjCContainerDecl* container : declarations_of(interface_)) {
      audit_.check_alternatives(interface_.getName(), position_of(container->getAtStartLoc()),
                                parse_.locator.file_of(container->getLocation()), findings_);
    }
  }

  void check_unseen_ancestor(const clang::ObjCInterfaceDecl& ancestor) {
    const std::string_view name = ancestor.getName();
    findings_.doubt(Certainty::assumed, codes::undeclared_name,
                    fmt::format("the @interface of its ancestor {} was not seen, and may declare ivars "
                                "or some of these properties",
                                name),
                    audit_.remedy_for_name(name));
  }

  void check_ancestors() {
    // A superclass may be named by a typedef.
    findings_.take_doubts(types_.of_type(interface_.getSuperClassTInfo()));
    for (const clang::ObjCInterfaceDecl* ancestor = interface_.getSuperClass(); ancestor != nullptr;
         ancestor = ancestor->getSuperClass()) {
      const Atom file = parse_.locator.file_of(ancestor->getLocation());
      if (file == guesses_path) check_unseen_ancestor(*ancestor);
      if (!ancestor->hasDefinition() || parse_.locator.is_virtual(ancestor->getLocation())) break;
      facts_.ancestors.push_back(ancestor->getName());
      findings_.take_doubts(types_.of_type(ancestor->getSuperClassTInfo()));
      for (const clang::ObjCContainerDecl* container : declarations_of(*ancestor->getDefinition()))
        note_parsed(*container);
      for (const clang::ObjCProtocolDecl* protocol : ancestor->all_referenced_protocols())
        note_protocol(*protocol);
      audit_.check_alternatives(ancestor->getName(), position_of(ancestor->getAtStartLoc()), file, findings_);
      for (const clang::ObjCIvarDecl* ivar : ivars_of(*ancestor)) {
        if (ivar->getDeclContext() != ancestor->getImplementation())
          findings_.take_doubts(types_.of_field(*ivar));
      }
    }
  }

  const clang::ObjCImplementationDecl& implementation_;
  const clang::ObjCInterfaceDecl& interface_;
  const Parse& parse_;
  const Audit audit_;
  TypeAudit& types_;
  Findings& findings_;
  ClassDeclarations facts_;
};

}  // namespace

std::vector<const clang::ObjCIvarDecl*> ivars_of(const clang::ObjCInterfaceDecl& interface) {
  std::vector<const clang::ObjCIvarDecl*> ivars;
  auto& mutable_interface = const_cast<clang::ObjCInterfaceDecl&>(interface);
  for (const auto* ivar = mutable_interface.all_declared_ivar_begin(); ivar != nullptr;
       ivar = ivar->getNextIvar())
    ivars.push_back(ivar);
  return ivars;
}

/// A synthesized ivar has the property's type, which may be declared far away, in a protocol.
Findings check_ivar(const clang::ObjCIvarDecl& ivar, const clang::ObjCPropertyDecl* property,
                    const Parse& parse, TypeAudit& types) {
  const Audit audit(parse.trace, parse.unit);
  Findings findings = types.of_field(ivar);
  if (ivar.isInvalidDecl() && !findings.has_unknown() &&
      audit.faults_in({position_in(parse, ivar.getBeginLoc()), position_in(parse, ivar.getEndLoc()) + 1})
          .empty()) {
    findings.doubt(
        Certainty::unknown, codes::compile_error,
        fmt::format("the type of {} rests on a declaration with an error", ivar.getNameAsString()));
  }
  if (property == nullptr || !ivar.getSynthesize()) return findings;
  findings.take_doubts(types.of_type(property->getTypeSourceInfo()));
  const std::size_t at = position_in(parse, property->getAtLoc());
  const auto* owner = llvm::cast<clang::ObjCContainerDecl>(property->getDeclContext());
  if (!parse.locator.is_virtual(property->getLocation())) {
    const TokenRange statement{at, statement_at(parse.trace, at).end};
    audit.check_faults(statement, findings);
    if (!findings.has_unknown() && fell_back_to_int(*property, statement, parse)) {
      findings.doubt(
          Certainty::unknown, codes::compile_error,
          fmt::format("the type of {} rests on a declaration with an error", property->getNameAsString()));
    }
    audit.check_context({at, statement.end - 1}, findings);
    if (llvm::isa<clang::ObjCProtocolDecl>(owner)) {
      audit.check_alternatives(property->getName(), at, parse.locator.file_of(property->getLocation()),
                               findings);
    }
  } else if (property->getType()->isObjCIdType() && llvm::isa<clang::ObjCInterfaceDecl>(owner)) {
    findings.doubt(
        Certainty::assumed, codes::undeclared_name,
        fmt::format("the type of the SDK's property {} is not known, and was taken to be a pointer",
                    property->getNameAsString()),
        "pass --sdk");
  }
  return findings;
}

ClassDeclarations check_declarations(const clang::ObjCImplementationDecl& implementation, const Parse& parse,
                                     TypeAudit& types, Findings& findings) {
  return DeclarationChecker(implementation, parse, types, findings).run();
}

}  // namespace ivarfit::source
