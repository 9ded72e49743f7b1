#include "source/sdk/stand_in_audit.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <fmt/core.h>

#include <algorithm>

#include "catalog/catalog.h"
#include "model/codes.h"
#include "source/frontend/locator.h"
#include "source/sdk/catalog_declarations.h"
#include "source/sdk/library_audit.h"
#include "source/text/words.h"

namespace ivarfit::source {
namespace {

void audit_mark(std::string_view mark, std::string_view name, const Parse& parse, Findings& findings) {
  const auto doubt = [&findings](std::string reason, std::string remedy) {
    findings.doubt(Certainty::assumed, codes::library_stand_in, std::move(reason), std::move(remedy));
  };
  if (mark == grows_mark) {
    doubt(fmt::format("{} grows from one SDK to the next", name), "pass --sdk");
  } else if (mark == other_cpu_mark) {
    doubt(fmt::format("{} was not measured on {}, and was taken to be as on arm64_32", name,
                      name_of(parse.unit.target.arch)),
          "pass --sdk");
  } else if (mark == from_swift_mark) {
    doubt("a property of a Swift protocol has a type that was taken to be a pointer",
          "pass -I with the build's folder that holds the -Swift.h");
  } else if (!parse.trace.missing_headers.empty()) {
    doubt(fmt::format("{} was taken to be the SDK's, but a header that was not found may have its own", name),
          fmt::format("pass -I with the folder that holds {}",
                      parse.trace.missing_headers.front().include.name));
  }
}

}  // namespace

void audit_stand_in(const clang::NamedDecl& declaration, const Parse& parse, Findings& findings) {
  if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&declaration))
    audit_library_use(*record, parse, findings);
  const auto* mark = declaration.getAttr<clang::AnnotateAttr>();
  if (mark == nullptr || parse.locator.file_of(declaration.getLocation()) != prelude_path) return;
  const auto* tag = llvm::dyn_cast<clang::TagDecl>(&declaration);
  const clang::NamedDecl* named = tag != nullptr ? tag->getTypedefNameForAnonDecl() : nullptr;
  audit_mark(mark->getAnnotation(), (named != nullptr ? named : &declaration)->getName(), parse, findings);
}

void audit_system_ancestors(const clang::ObjCInterfaceDecl& interface,
                            std::span<const std::string_view> automatic_properties, const Parse& parse,
                            Findings& findings) {
  if (automatic_properties.empty()) return;
  const Platform platform = parse.unit.target.platform;
  for (const clang::ObjCInterfaceDecl* ancestor = interface.getSuperClass(); ancestor != nullptr;
       ancestor = ancestor->getSuperClass()) {
    if (parse.locator.file_of(ancestor->getLocation()) != prelude_path) continue;
    const std::string_view name = ancestor->getName().split("_of_the_sdk").first;
    const std::optional<catalog::SystemClass> known = catalog::find_class(name, platform);
    // The prelude leaves out a property that the file never spells, as when a macro pastes its name together.
    const auto is_declared_there = [&](std::string_view property) {
      return llvm::is_contained(catalog::classes_with_property(property, platform), name);
    };
    if (known &&
        (!known->has_listed_properties || std::ranges::any_of(automatic_properties, is_declared_there))) {
      findings.doubt(
          Certainty::assumed, codes::library_stand_in,
          fmt::format("its ancestor {} may declare some of these properties, which would get no ivar", name),
          "pass --sdk");
    }
  }
}

bool affects_size(const clang::NamedDecl& parameter) {
  return !parameter.getName().empty() && !parameter.getName().starts_with("Any");
}

bool holds_an_argument(const clang::TypedefNameDecl& nested) {
  return is_one_of(nested.getName(), {"value_type", "key_type", "mapped_type", "element_type"});
}

bool has_made_up_members(const clang::RecordDecl& record) {
  return is_in_std(record) || record.field_empty() || record.field_begin()->getName().starts_with("ivarfit_");
}

}  // namespace ivarfit::source
