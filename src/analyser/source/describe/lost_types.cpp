#include "source/describe/lost_types.h"

#include <fmt/core.h>

#include <utility>

#include "source/audit/audit.h"
#include "source/audit/record_finder.h"
#include "source/describe/describe.h"
#include "source/frontend/locator.h"

namespace ivarfit::source {
namespace {

clang::SourceLocation location_of_token(const Parse& parse, std::size_t position) {
  return clang::SourceLocation::getFromRawEncoding(parse.trace.tokens[position].location);
}

void add_lost(Type type, std::string_view what, TokenRange tokens, const Parse& parse,
              TypesByPosition& types) {
  Findings findings;
  findings.doubt(Certainty::unknown, codes::lost_declaration,
                 fmt::format("its {} was lost to an error", what));
  Audit(parse.trace, parse.unit).check_cause_of_loss(tokens, findings);
  attach(std::move(findings), type);
  types.emplace(tokens.begin, std::move(type));
}

}  // namespace

void add_lost_classes(const Parse& parse, const std::vector<Container>& containers,
                      std::set<std::string_view> described, TypesByPosition& types) {
  const std::vector<std::string_view> names = outline_of(parse.unit.assumed_text).implementations;
  const std::set<std::string_view> assumed(names.begin(), names.end());
  for (const Container& container : containers) {
    const bool is_wanted = container.kind == Container::Kind::implementation ||
                           (container.kind == Container::Kind::interface && assumed.contains(container.name));
    if (!is_wanted || !parse.trace.is_name_at(container.tokens.begin + 2)) continue;
    const clang::SourceLocation location = location_of_token(parse, container.tokens.begin);
    if (parse.locator.is_virtual(location) || !described.insert(container.name).second) continue;
    add_lost({.name = container.name,
              .kind = Kind::objc_class,
              .location = parse.locator.locate(location),
              .image = display_path(parse.unit.path)},
             fmt::format("@{}", parse.trace.text_at(container.tokens.begin + 1)), container.tokens, parse,
             types);
  }
}

void add_lost_records(const Parse& parse, const std::set<std::size_t>& parsed,
                      const std::function<bool(std::string_view)>& is_listed, TypesByPosition& types) {
  if (parse.trace.faults.empty()) return;
  for (const WrittenRecord& record : find_records(parse.trace, is_cxx(parse.unit.language))) {
    const clang::SourceLocation location = location_of_token(parse, record.place);
    if (parsed.contains(record.place) || !is_listed(parse.locator.file_of(location))) continue;
    add_lost({.name = record.name,
              .kind = record.is_union ? Kind::union_type : Kind::structure,
              .location = parse.locator.locate(location)},
             "definition", {record.place, record.open + 1}, parse, types);
  }
}

}  // namespace ivarfit::source
