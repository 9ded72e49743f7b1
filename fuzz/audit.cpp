// The readers of source that work without Clang's parser: the token audit, the guesses, and the thinning of
// headers. The input is split into tokens as it stands, and each `$` in it is an error at the token after it.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "source/audit/class_audit.h"
#include "source/audit/record_finder.h"
#include "source/recovery/unknown_macros.h"
#include "source/recovery/unknown_types.h"
#include "source/text/header_names.h"
#include "source/text/thinning.h"
#include "source/trace/trace_index.h"

namespace {

using namespace ivarfit;
using namespace ivarfit::source;

void require(bool holds) {
  if (!holds) std::abort();
}

Trace trace_of(const std::string& text) {
  Trace trace;
  for (const Word& word : split_words(text)) {
    if (word == "$") {
      trace.faults.push_back({trace.faults.size() % 2 == 0 ? Fault::Kind::syntax : Fault::Kind::unknown_name,
                              trace.tokens.size()});
    } else {
      trace.tokens.push_back({word.text, 0, word.is_name});
    }
  }
  index_trace(trace);
  return trace;
}

/// Nothing reached the syntax tree, so no class may pass.
void audit_classes(const Trace& trace, const Unit& unit) {
  const std::vector<Container> containers = find_containers(trace);
  const ClassAudit audit(containers, trace, unit);
  std::size_t end = 0;
  for (const Container& container : containers) {
    require(container.tokens.begin >= end && container.tokens.end > container.tokens.begin);
    end = container.tokens.end;
    for (const Member& member : container.members) {
      require(container.tokens.contains(member.tokens.begin) && member.tokens.end > member.tokens.begin);
      macro_among_methods(trace, member);
    }
    if (container.kind != Container::Kind::implementation) continue;
    Findings findings;
    audit.check({.name = container.name,
                 .implementation = container.tokens.begin,
                 .ancestors = {containers.front().name}},
                findings);
    require(findings.has_unknown());
  }
}

void audit_statements(const Trace& trace, const Unit& unit) {
  std::size_t end = 0;
  for (const TokenRange statement : split_statements(trace, {0, trace.tokens.size()})) {
    require(statement.begin >= end && statement.end > statement.begin);
    end = statement.end;
    Findings findings;
    Audit(trace, unit).check_declarators(statement, true, findings);
  }
  for (const WrittenRecord& record : find_records(trace, true))
    require(record.place < record.open && trace.text_at(record.open) == "{");
  for (const Fault& fault : trace.faults) {
    macro_beside_record(trace, fault);
    macro_behind(trace, fault, fault.position - 1);
    if (trace.is_name_at(fault.position)) guess_type(trace, fault.position, {}, Language::objcxx);
  }
}

void thin(const std::string& text) {
  std::string thinned = text;
  for (const SpareFunction& function : find_spare_text(text).functions)
    blank_out(function.text, text, thinned);
  require(std::ranges::count(thinned, '\n') == std::ranges::count(text, '\n'));
  names_in_header(text);
  outline_of(text);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(reinterpret_cast<const char*>(data), size);
  const Trace trace = trace_of(text);
  Project project;
  const Unit unit{.path = std::string(snippet_path), .project = &project};
  audit_classes(trace, unit);
  audit_statements(trace, unit);
  thin(text);
  return 0;
}
