#include "source/describe/harvest.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclObjC.h>
#include <clang/AST/DeclTemplate.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "source/describe/describe.h"
#include "source/describe/lost_types.h"
#include "source/frontend/locator.h"

namespace ivarfit::source {
namespace {

/// Past it, sums of sizes could overflow, and a saved report would not hold them.
constexpr std::uint64_t largest_type = std::uint64_t{1} << 40;

void add_classes(const Parse& parse, const std::vector<Container>& containers, TypeAudit& audit,
                 TypesByPosition& types) {
  const ClassAudit class_audit(containers, parse.trace, parse.unit);
  std::set<std::string_view> described;
  for (const ParsedClass& parsed : parse.classes) {
    if (described.contains(parsed.implementation->getName())) continue;
    std::optional<Type> type = describe_class(parsed, parse, class_audit, audit);
    if (!type) continue;
    described.insert(parsed.implementation->getName());
    const clang::SourceLocation interface = parsed.implementation->getClassInterface()->getLocation();
    types.emplace(parse.trace.position_of(interface.getRawEncoding()).value_or(0), std::move(*type));
  }
  add_lost_classes(parse, containers, std::move(described), types);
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
  const Atom file = display_path(parse.unit.path);
  for (const Branch& branch : parse.trace.branches) {
    if (branch.taken || branch.where.file != file) continue;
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

void add_records(const Parse& parse, const std::function<bool(std::string_view)>& is_listed, TypeAudit& audit,
                 TypesByPosition& types) {
  const auto position_of = [&parse](clang::SourceLocation location) {
    return parse.trace.position_of(location.getRawEncoding()).value_or(0);
  };
  std::set<std::size_t> parsed;
  for_each_record(*parse.context.getTranslationUnitDecl(), [&](const clang::RecordDecl& record) {
    if (!is_listed(parse.locator.file_of(record.getLocation())) || listed_name(record).empty()) return;
    parsed.insert(position_of(record.getLocation()));
    types.emplace(position_of(record.getLocation()), describe_record(record, parse, audit));
  });
  add_lost_records(parse, parsed, is_listed, types);
}

/// It keeps the fields up to the first that passes the limit.
void limit_size(Type& type) {
  const auto past = std::ranges::find_if(type.fields, [](const Field& field) {
    return field.size > largest_type || field.offset + field.size > largest_type;
  });
  if (past == type.fields.end()) return;
  type.add_doubt({Certainty::unknown, codes::size_limit,
                  fmt::format("{} takes it past 1 TiB, which is the limit for a type", past->name), "",
                  past->location});
  *past = {.name = past->name,
           .type = past->type,
           .offset = std::min(past->offset, largest_type),
           .alignment = past->alignment,
           .unsized = true,
           .location = past->location};
  type.compiled.instance_size = past->offset;
  type.fields.erase(past + 1, type.fields.end());
}

void add_file_wide_doubts(const Parse& parse, Report& report) {
  std::vector<Doubt> doubts;
  if (!parse.trace.prelude_error.empty()) {
    doubts.push_back({Certainty::unknown, codes::prelude_conflict,
                      "the prelude did not compile with these flags: " + parse.trace.prelude_error,
                      "pass --sdk"});
  }
  for (const BuildGap& gap : parse.unit.build.gaps)
    doubts.push_back({Certainty::assumed, codes::build_setting, gap.reason, gap.remedy});
  for (const std::string& file : parse.trace.files) {
    const SourceText* header = file != parse.unit.path ? parse.unit.project->header_text(file) : nullptr;
    if (header != nullptr && !header->problem.empty())
      doubts.push_back({Certainty::assumed, codes::unreadable_input, header->problem, ""});
  }
  for (Type& type : report.types) type.doubts.insert(type.doubts.end(), doubts.begin(), doubts.end());
}

}  // namespace

Report harvest(const Parse& parse, const std::vector<Container>& containers,
               const std::function<bool(std::string_view)>& is_listed) {
  TypeAudit audit(parse);
  TypesByPosition types;
  add_classes(parse, containers, audit, types);
  add_records(parse, is_listed, audit, types);
  Report report{.target = parse.unit.target, .inactive = inactive_classes(parse)};
  for (auto& [position, type] : types) report.types.push_back(std::move(type));
  std::ranges::for_each(report.types, limit_size);
  add_file_wide_doubts(parse, report);
  return report;
}

}  // namespace ivarfit::source
