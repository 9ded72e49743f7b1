#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclObjC.h>
#include <clang/AST/RecordLayout.h>

#include <algorithm>

#include "layout/placement.h"
#include "sizing/slide.h"
#include "source/audit/class_audit.h"
#include "source/audit/class_facts.h"
#include "source/describe/describe.h"
#include "source/frontend/locator.h"

namespace ivarfit::source {
namespace {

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
        types_(types) {
    for (const clang::ObjCPropertyImplDecl* backing : implementation_.property_impls()) {
      if (backing->getPropertyIvarDecl() != nullptr)
        properties_[backing->getPropertyIvarDecl()] = backing->getPropertyDecl();
    }
  }

  Type describe(const ClassAudit& audit) {
    type_.name = std::string_view(interface_.getName());
    type_.location = parse_.locator.locate(interface_.getLocation());
    type_.packing = packing_of(interface_);
    if (const clang::ObjCInterfaceDecl* superclass = interface_.getSuperClass()) {
      type_.as_class.superclass = llvm::StringRef(superclass->getName()).split("_of_the_sdk").first.str();
      if (!parse_.locator.is_virtual(superclass->getLocation()))
        type_.as_class.superclass_file = parse_.locator.locate(superclass->getLocation()).file;
    }
    add_ivars();
    const ClassDeclarations facts = check_declarations(implementation_, parse_, types_, findings_);
    check_stale_superclass();
    audit.check(facts, findings_);
    if (parsed_.layout == nullptr && !findings_.has_unknown())
      findings_.doubt(Certainty::unknown, codes::compile_error, "Clang could not lay it out");
    attach(std::move(findings_), type_);
    return std::move(type_);
  }

 private:
  void add_ivars() {
    const std::vector<const clang::ObjCIvarDecl*> ivars = ivars_of(interface_);
    for (const clang::ObjCIvarDecl* ivar : ivars) {
      Field& field = type_.fields.emplace_back(describe_field(*ivar, type_.packing, parse_, types_));
      const clang::ObjCPropertyDecl* property = properties_.lookup(ivar);
      const Findings findings = check_ivar(*ivar, property, parse_, types_);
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
        findings_.doubt(Certainty::unknown, codes::compile_error, "it gains ivars after its @implementation");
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

  /// Clang 19 keeps a layout of the superclass that it made before that was implemented. Later versions do
  /// not.
  void check_stale_superclass() {
    if (parsed_.implemented_base == nullptr) return;
    Type fresh = type_;
    fresh.compiled.visible_base = parsed_.implemented_base->getDataSize().getQuantity();
    if (fresh.compiled.visible_base == type_.compiled.visible_base) return;
    lay_out(fresh, parse_.unit.target);
    const std::uint64_t slide = sizing::ivar_slide(
        type_.compiled.instance_start, *fresh.compiled.visible_base, largest_slide_alignment(type_.fields));
    if (std::ranges::equal(fresh.fields, type_.fields, [slide](const Field& one, const Field& other) {
          return one.offset == other.offset + slide;
        }))
      return;
    findings_.doubt(
        Certainty::assumed, codes::compiler_version,
        fmt::format("its layout depends on the compiler version, since {} is implemented after "
                    "another subclass; this is Clang 19's",
                    type_.as_class.superclass),
        fmt::format("move the @implementation of {} before its subclasses'", type_.as_class.superclass));
  }

  const ParsedClass& parsed_;
  const clang::ObjCImplementationDecl& implementation_;
  const clang::ObjCInterfaceDecl& interface_;
  const Parse& parse_;
  TypeAudit& types_;
  llvm::DenseMap<const clang::ObjCIvarDecl*, const clang::ObjCPropertyDecl*> properties_;
  Type type_{.kind = Kind::objc_class};
  Findings findings_;
};

}  // namespace

std::optional<Type> describe_class(const ParsedClass& parsed, const Parse& parse, const ClassAudit& audit,
                                   TypeAudit& types) {
  const clang::ObjCInterfaceDecl* interface = parsed.implementation->getClassInterface();
  const bool assumed = parse.locator.file_of(parsed.implementation->getLocation()) == assumed_path;
  if (interface == nullptr || !interface->hasDefinition()) return std::nullopt;
  // The file's own @interface may be in an inactive #if, leaving none, or only what stands in for the SDK's.
  if (assumed && (interface->isImplicitInterfaceDecl() ||
                  parse.locator.is_virtual(interface->getDefinition()->getLocation())))
    return std::nullopt;
  Type type = ClassDescriber(parsed, parse, types).describe(audit);
  type.image = assumed ? type.location.file : parse.locator.locate(parsed.implementation->getLocation()).file;
  type.as_class.interface_only = assumed;
  if (assumed) {
    type.doubts.push_back({Certainty::assumed, codes::interface_only,
                           "its @implementation was not seen, so an empty one was assumed; the real one may "
                           "add ivars or write accessors",
                           "pass the file with the @implementation"});
  }
  return type;
}

}  // namespace ivarfit::source
