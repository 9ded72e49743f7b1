#include "source/describe/harvest.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclObjC.h>
#include <clang/AST/DeclTemplate.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "source/describe/describe.h"
#include "source/frontend/locator.h"

namespace ivarfit::source {
namespace {

using TypesByPosition = std::multimap<std::size_t, Type>;

void add_classes(const Parse& parse, const std::vector<Container>& containers, TypeAudit& audit,
                 TypesByPosition& types) {
  std::set<std::string_view> described;
  for (const ParsedClass& parsed : parse.classes) {
    if (described.contains(parsed.implementation->getName())) continue;
    std::optional<Type> type = describe_class(parsed, parse, containers, audit);
    if (!type) continue;
    described.insert(parsed.implementation->getName());
    const clang::SourceLocation interface = parsed.implementation->getClassInterface()->getLocation();
    types.emplace(parse.trace.position_of(interface.getRawEncoding()).value_or(0), std::move(*type));
  }
  for (const Container& container : containers) {
    const bool is_wanted =
        container.kind == Container::Kind::implementation ||
        (container.kind == Container::Kind::interface &&
         parse.unit.assumed_text.find(fmt::format(" {} ", container.name)) != std::string::npos);
    if (!is_wanted || !parse.trace.is_name_at(container.tokens.begin + 2)) continue;
    const auto location =
        clang::SourceLocation::getFromRawEncoding(parse.trace.tokens[container.tokens.begin].location);
    if (parse.locator.is_virtual(location) || !described.insert(container.name).second) continue;
    Type lost{.name = container.name,
              .kind = Kind::objc_class,
              .location = parse.locator.locate(location),
              .image = display_path(parse.unit.path)};
    Findings findings;
    findings.doubt(
        Certainty::unknown, codes::lost_declaration,
        fmt::format("its @{} was lost to an error", parse.trace.text_at(container.tokens.begin + 1)));
    Audit(parse.trace, parse.unit).check_faults({0, container.tokens.end}, findings);
    attach(std::move(findings), lost);
    types.emplace(container.tokens.begin, std::move(lost));
  }
}

/// Those with errors too, which Clang does not hand to a consumer.
void for_each_record(const clang::DeclContext& scope,
                     llvm::function_ref<void(const clang::RecordDecl&)> visit) {
  for (const clang::Decl* declaration : scope.decls()) {
    const auto* record = llvm::dyn_cast<clang::RecordDecl>(declaration);
    if (record != nullptr && record->isThisDeclarationADefinition()) visit(*record);
    if (const auto* inner = llvm::dyn_cast<clang::DeclContext>(declaration)) for_each_record(*inner, visit);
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

/// After some errors Clang stops reading, and what follows leaves no token.
void add_unreached_classes(const Outline& outline, const Parse& parse, Report& report) {
  for (const std::string_view name : outline.implementations) {
    const auto is_named = [name](const auto& item) { return item.name == name; };
    if (std::ranges::any_of(report.types, is_named) || std::ranges::any_of(report.inactive, is_named))
      continue;
    report.types.push_back({.name = name,
                            .kind = Kind::objc_class,
                            .image = display_path(parse.unit.path),
                            .doubts = {{Certainty::unknown, codes::lost_declaration,
                                        "Clang stopped before it: " + parse.trace.final_error, ""}}});
  }
}

void add_file_wide_doubts(const Parse& parse, Report& report) {
  std::vector<Doubt> doubts;
  if (!parse.trace.prelude_error.empty()) {
    doubts.push_back({Certainty::unknown, codes::prelude_conflict,
                      "the prelude did not compile with these flags: " + parse.trace.prelude_error,
                      "pass --sdk"});
  }
  for (const std::string& file : parse.trace.files) {
    const SourceText* header = file != parse.unit.path ? parse.unit.project->header_text(file) : nullptr;
    if (header != nullptr && !header->problem.empty())
      doubts.push_back({Certainty::assumed, codes::unreadable_input, header->problem, ""});
  }
  for (Type& type : report.types) type.doubts.insert(type.doubts.end(), doubts.begin(), doubts.end());
}

}  // namespace

Report harvest(const Parse& parse, const std::vector<Container>& containers, const Outline& outline,
               const std::function<bool(std::string_view)>& is_listed) {
  TypeAudit audit(parse);
  TypesByPosition types;
  add_classes(parse, containers, audit, types);
  for_each_record(*parse.context.getTranslationUnitDecl(), [&](const clang::RecordDecl& record) {
    if (!is_listed(parse.locator.file_of(record.getLocation())) || listed_name(record).empty()) return;
    types.emplace(parse.trace.position_of(record.getLocation().getRawEncoding()).value_or(0),
                  describe_record(record, parse, audit));
  });
  Report report{.target = parse.unit.target, .inactive = inactive_classes(parse)};
  for (auto& [position, type] : types) report.types.push_back(std::move(type));
  if (!parse.trace.reached_end) add_unreached_classes(outline, parse, report);
  add_file_wide_doubts(parse, report);
  return report;
}

}  // namespace ivarfit::source
