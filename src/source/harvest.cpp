#include "source/harvest.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclObjC.h>
#include <clang/AST/DeclTemplate.h>

#include <algorithm>
#include <map>

#include "source/describe.h"
#include "source/locator.h"

namespace ivarfit::source {
namespace {

using TypesByPosition = std::multimap<std::size_t, Type>;

void add_classes(const Parse& parse, const std::vector<Container>& containers, TypeAudit& audit,
                 TypesByPosition& types) {
  std::set<std::string_view> described;
  for (const ParsedClass& parsed : parse.classes) {
    if (described.contains(parsed.implementation->getName())) continue;
    std::optional<Type> type = describe_class(parsed, parse, containers, audit);
    described.insert(parsed.implementation->getName());
    if (!type) continue;
    const clang::SourceLocation interface = parsed.implementation->getClassInterface()->getLocation();
    types.emplace(parse.trace.position_of(interface.getRawEncoding()).value_or(0), std::move(*type));
  }
  for (const Container& container : containers) {
    if (container.kind != Container::Kind::implementation ||
        !parse.trace.is_name_at(container.tokens.begin + 2))
      continue;
    const auto location =
        clang::SourceLocation::getFromRawEncoding(parse.trace.tokens[container.tokens.begin].location);
    if (parse.locator.is_virtual(location) || !described.insert(container.name).second) continue;
    Type lost{.name = container.name,
              .kind = Kind::objc_class,
              .location = parse.locator.locate(location),
              .image = display_path(parse.unit.path)};
    Findings findings;
    findings.doubt(Certainty::unknown, "its @implementation was lost to an error");
    Audit(parse.trace, parse.unit).check_faults({0, container.tokens.end}, findings);
    attach(std::move(findings), lost);
    types.emplace(container.tokens.begin, std::move(lost));
  }
}

std::vector<InactiveClass> inactive_classes(const Parse& parse) {
  std::vector<InactiveClass> inactive;
  for (const Branch& branch : parse.trace.branches) {
    if (branch.taken || branch.where.file != display_path(parse.unit.path)) continue;
    const bool is_first_arm = &branch == &parse.trace.branches[branch.group];
    const std::vector<std::string_view>& names = parse.unit.main_path == header_wrapper_path
                                                     ? branch.outline.interfaces
                                                     : branch.outline.implementations;
    for (const std::string_view name : names) {
      inactive.push_back(
          {name, branch.where, is_first_arm ? branch.condition : branch.condition + " … #else"});
    }
  }
  return inactive;
}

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

Report harvest(const Parse& parse, const std::vector<Container>& containers,
               const std::function<bool(std::string_view)>& is_listed) {
  TypeAudit audit(parse);
  TypesByPosition types;
  add_classes(parse, containers, audit, types);
  for (const clang::RecordDecl* record : parse.records) {
    if (!is_listed(parse.locator.file_of(record->getLocation())) || listed_name(*record).empty()) continue;
    types.emplace(parse.trace.position_of(record->getLocation().getRawEncoding()).value_or(0),
                  describe_record(*record, parse, audit));
  }
  Report report{.target = parse.unit.target, .inactive = inactive_classes(parse)};
  for (auto& [position, type] : types) report.types.push_back(std::move(type));
  return report;
}

DeclaredNames declared_names(const Parse& parse) {
  DeclaredNames names;
  add_declared_names(*parse.context.getTranslationUnitDecl(), parse, names);
  // An alias of something unknown leaves nothing in the AST.
  for (std::size_t position = 0; position < parse.trace.tokens.size(); ++position) {
    if (parse.trace.text_at(position + 2) != "=") continue;
    const std::string_view alias = parse.trace.text_at(position + 1);
    if (parse.trace.text_at(position) == "using") names.entities.insert(alias);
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
