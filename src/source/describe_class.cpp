#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclObjC.h>
#include <clang/AST/RecordLayout.h>

#include <algorithm>

#include "layout/placement.h"
#include "sizing/slide.h"
#include "source/class_audit.h"
#include "source/describe.h"
#include "source/locator.h"
#include "source/sdk_headers.h"

namespace ivarfit::source {
namespace {

std::vector<const clang::ObjCIvarDecl*> ivars_of(const clang::ObjCInterfaceDecl& interface) {
  std::vector<const clang::ObjCIvarDecl*> ivars;
  auto& mutable_interface = const_cast<clang::ObjCInterfaceDecl&>(interface);
  for (const auto* ivar = mutable_interface.all_declared_ivar_begin(); ivar != nullptr;
       ivar = ivar->getNextIvar())
    ivars.push_back(ivar);
  return ivars;
}

std::vector<const clang::ObjCContainerDecl*> declarations_of(const clang::ObjCInterfaceDecl& interface) {
  std::vector<const clang::ObjCContainerDecl*> containers{&interface};
  containers.insert(containers.end(), interface.known_extensions_begin(), interface.known_extensions_end());
  return containers;
}

Origin origin_of(const clang::ObjCIvarDecl& ivar) {
  if (llvm::isa<clang::ObjCInterfaceDecl>(ivar.getDeclContext())) return Origin::interface;
  if (llvm::isa<clang::ObjCCategoryDecl>(ivar.getDeclContext())) return Origin::extension;
  return ivar.getSynthesize() ? Origin::synthesized : Origin::implementation;
}

class ClassDescriber {
 public:
  ClassDescriber(const ParsedClass& parsed, const Parse& parse, TypeAudit& types)
      : parsed_(parsed),
        implementation_(*parsed.implementation),
        interface_(*implementation_.getClassInterface()->getDefinition()),
        parse_(parse),
        audit_(parse.trace, parse.unit),
        types_(types) {
    for (const clang::ObjCPropertyImplDecl* backing : implementation_.property_impls()) {
      if (backing->getPropertyIvarDecl() != nullptr)
        properties_[backing->getPropertyIvarDecl()] = backing->getPropertyDecl();
    }
  }

  Type describe(const std::vector<Container>& containers) {
    type_.name = std::string_view(interface_.getName());
    type_.location = parse_.locator.locate(interface_.getLocation());
    type_.packing = packing_of(interface_);
    if (const clang::ObjCInterfaceDecl* superclass = interface_.getSuperClass()) {
      type_.superclass = llvm::StringRef(superclass->getName()).split("_of_the_sdk").first.str();
      if (!parse_.locator.is_virtual(superclass->getLocation()))
        type_.superclass_file = parse_.locator.locate(superclass->getLocation()).file;
    }
    add_ivars();
    gather_facts();
    check_interface();
    check_ancestors();
    audit_class(facts_, containers, parse_.trace, parse_.unit, findings_);
    if (parsed_.layout == nullptr && !findings_.has_unknown())
      findings_.doubt(Certainty::unknown, "Clang could not lay it out");
    attach(std::move(findings_), type_);
    return std::move(type_);
  }

 private:
  [[nodiscard]] std::size_t position_of(clang::SourceLocation location) const {
    return parse_.trace.position_of(location.getRawEncoding()).value_or(parse_.trace.tokens.size());
  }

  /// A member of a broken C++ class becomes `int`, with no error where it is used.
  [[nodiscard]] bool fell_back_to_int(const clang::ObjCPropertyDecl& property, TokenRange statement) const {
    const auto says_int = [](const Token& token) { return token.text == "int" || token.text == "signed"; };
    return property.getType().getTypePtr() == parse_.context.IntTy.getTypePtr() &&
           std::ranges::none_of(parse_.trace.tokens_in(statement), says_int);
  }

  /// A synthesized ivar has the property's type, which may be declared far away, in a protocol.
  Findings check_ivar(const clang::ObjCIvarDecl& ivar, const clang::ObjCPropertyDecl* property) {
    Findings findings = types_.of_field(ivar);
    if (ivar.isInvalidDecl() && !findings.has_unknown() &&
        audit_.faults_in({position_of(ivar.getBeginLoc()), position_of(ivar.getEndLoc()) + 1}).empty()) {
      findings.doubt(
          Certainty::unknown,
          fmt::format("the type of {} rests on a declaration with an error", ivar.getNameAsString()),
          audit_.remedy_for_name(ivar.getName()));
    }
    if (property == nullptr || !ivar.getSynthesize()) return findings;
    findings.take_doubts(types_.of_type(property->getTypeSourceInfo()));
    const std::size_t at = position_of(property->getAtLoc());
    const auto* owner = llvm::cast<clang::ObjCContainerDecl>(property->getDeclContext());
    if (!parse_.locator.is_virtual(property->getLocation())) {
      const TokenRange statement{at, statement_at(parse_.trace, at).end};
      audit_.check_faults(statement, findings);
      if (!findings.has_unknown() && fell_back_to_int(*property, statement)) {
        findings.doubt(Certainty::unknown, fmt::format("the type of {} rests on a declaration with an error",
                                                       property->getNameAsString()));
      }
      audit_.check_context({at, statement.end - 1}, findings);
      if (llvm::isa<clang::ObjCProtocolDecl>(owner)) {
        audit_.check_alternatives(property->getName(), at, parse_.locator.file_of(property->getLocation()),
                                  findings);
      }
    } else if (property->getType()->isObjCIdType() &&
               (llvm::isa<clang::ObjCInterfaceDecl>(owner) || owner->getName().starts_with("Ivarfit"))) {
      findings.doubt(
          Certainty::assumed,
          fmt::format("the type of the SDK's property {} is not known, and was taken to be a pointer",
                      property->getNameAsString()),
          "pass --sdk");
    }
    return findings;
  }

  void add_ivars() {
    const std::vector<const clang::ObjCIvarDecl*> ivars = ivars_of(interface_);
    for (const clang::ObjCIvarDecl* ivar : ivars) {
      Field& field = type_.fields.emplace_back(describe_field(*ivar, type_.packing, parse_, types_));
      const clang::ObjCPropertyDecl* property = properties_.lookup(ivar);
      const Findings findings = check_ivar(*ivar, property);
      findings_.take_doubts(findings);
      field.origin = origin_of(*ivar);
      field.atomic = property != nullptr && property->isAtomic();
      if (property != nullptr && ivar->getSynthesize() &&
          !parse_.locator.is_virtual(property->getLocation())) {
        field.location = parse_.locator.locate(property->getLocation());
      }
      if (!field.unsized) {
        const std::uint32_t stored = parse_.context.getPreferredTypeAlign(ivar->getType().getTypePtr()) / 8;
        field.stored_alignment = stored == field.alignment ? 0 : stored;
      }
      field.unsized = field.unsized || findings.has_unknown() || ivar->isInvalidDecl();
    }

    type_.compiled.visible_base = parsed_.visible_base;
    if (parsed_.layout == nullptr || parsed_.layout->getFieldCount() != ivars.size()) {
      if (parsed_.layout != nullptr)
        findings_.doubt(Certainty::unknown, "it gains ivars after its @implementation");
      type_.compiled.visible_base =
          std::max<std::uint64_t>(parsed_.visible_base, parse_.unit.target.word_size());
      lay_out(type_, parse_.unit.target);
      return;
    }
    for (unsigned index = 0; index < ivars.size(); ++index)
      set_bit_offset(type_.fields[index], parsed_.layout->getFieldOffset(index));
    type_.compiled.instance_size = static_cast<std::uint64_t>(parsed_.layout->getDataSize().getQuantity());
    type_.compiled.instance_start =
        ivars.empty() ? type_.compiled.instance_size : type_.fields.front().offset;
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
            fmt::format("the place of {} depends on the compiler version: Clang 14 and older put it later",
                        ivar->getNameAsString()));
      }
    }
    if (property.isInvalidDecl() && audit_.faults_in(statement_at(parse_.trace, facts.position)).empty()) {
      findings_.doubt(Certainty::unknown, fmt::format("the property {} has an error", facts.name));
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
      findings_.doubt(Certainty::unknown, "its @interface was not seen",
                      audit_.remedy_for_name(interface_.getName()));
    }
    for (const clang::ObjCContainerDecl* container : declarations_of(interface_)) {
      audit_.check_alternatives(interface_.getName(), position_of(container->getAtStartLoc()),
                                parse_.locator.file_of(container->getLocation()), findings_);
    }
  }

  void check_unseen_ancestor(const clang::ObjCInterfaceDecl& ancestor) {
    const std::string_view name = ancestor.getName();
    // The ivars of Apple's classes are private, so only a property can make a difference.
    if (has_apple_prefix(name) && ancestor.getSuperClass() != nullptr && facts_.automatic_properties.empty())
      return;
    findings_.doubt(Certainty::assumed,
                    fmt::format("the @interface of its ancestor {} was not seen; a property that it declares "
                                "would get no ivar here",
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
    check_stale_superclass();
  }

  /// Clang 19 keeps a layout of the superclass that it made before that was implemented. Later versions do
  /// not.
  void check_stale_superclass() {
    for (const ParsedClass& earlier : parse_.classes) {
      if (&earlier == &parsed_) return;
      if (earlier.layout == nullptr ||
          earlier.implementation->getClassInterface() != interface_.getSuperClass())
        continue;
      Type fresh = type_;
      fresh.compiled.visible_base = earlier.layout->getDataSize().getQuantity();
      if (fresh.compiled.visible_base == type_.compiled.visible_base) return;
      lay_out(fresh, parse_.unit.target);
      const std::uint64_t slide = sizing::ivar_slide(
          type_.compiled.instance_start, *fresh.compiled.visible_base, largest_slide_alignment(type_.fields));
      if (std::ranges::equal(fresh.fields, type_.fields, [slide](const Field& one, const Field& other) {
            return one.offset == other.offset + slide;
          }))
        return;
      findings_.doubt(Certainty::assumed,
                      fmt::format("its layout depends on the compiler version, since {} is implemented after "
                                  "another subclass; this is Clang 19's",
                                  type_.superclass),
                      fmt::format("move the @implementation of {} before its subclasses'", type_.superclass));
    }
  }

  const ParsedClass& parsed_;
  const clang::ObjCImplementationDecl& implementation_;
  const clang::ObjCInterfaceDecl& interface_;
  const Parse& parse_;
  const Audit audit_;
  TypeAudit& types_;
  llvm::DenseMap<const clang::ObjCIvarDecl*, const clang::ObjCPropertyDecl*> properties_;
  Type type_{.kind = Kind::objc_class};
  ClassFacts facts_;
  Findings findings_;
};

}  // namespace

std::optional<Type> describe_class(const ParsedClass& parsed, const Parse& parse,
                                   const std::vector<Container>& containers, TypeAudit& types) {
  const clang::ObjCInterfaceDecl* interface = parsed.implementation->getClassInterface();
  const bool assumed = parse.locator.file_of(parsed.implementation->getLocation()) == assumed_path;
  if (interface == nullptr || !interface->hasDefinition() ||
      (assumed && interface->isImplicitInterfaceDecl()))
    return std::nullopt;
  Type type = ClassDescriber(parsed, parse, types).describe(containers);
  type.image = assumed ? type.location.file : parse.locator.locate(parsed.implementation->getLocation()).file;
  type.interface_only = assumed;
  if (assumed) {
    type.doubts.push_back({Certainty::assumed,
                           "its @implementation was not seen, so an empty one was assumed; the real one may "
                           "add ivars or write accessors",
                           "pass the file with the @implementation"});
  }
  return type;
}

}  // namespace ivarfit::source
