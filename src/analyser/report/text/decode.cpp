#include "report/text/decode.h"

#include <algorithm>

#include "bytes/view.h"
#include "decode/decode_readings.h"
#include "layout/cost.h"
#include "layout/spans.h"
#include "report/words/type_words.h"
#include "support/error.h"

namespace ivarfit::report {
namespace {

using object_bytes::IsaReading;
using object_bytes::Member;
using object_bytes::Reading;

void append_field(std::vector<Member>& members, const Field& field, std::uint64_t offset,
                  const std::string& outer) {
  const bool is_named = !field.name.empty() && field.origin != Origin::base;
  const std::string name = !is_named       ? outer
                           : outer.empty() ? field.name.str()
                                           : outer + "." + field.name.str();
  if (field.record && !field.record->fields.empty() && field.record->compiled.instance_size == field.size) {
    for (const Field* inner : fields_by_offset(*field.record))
      append_field(members, *inner, offset + inner->offset, name);
    return;
  }
  Member member{.name = name, .type = field.type.str(), .offset = offset, .size = field.extent()};
  decode::choose_reading(member, field);
  members.push_back(std::move(member));
}

std::vector<Member> members_of(const Type& type, const Report& report) {
  const std::uint64_t isa_size = type.is_class() ? report.target.word_size() : 0;
  std::vector<Member> members;
  for (const Span& span : spans_of(type, report)) {
    const std::uint64_t start = std::max(span.offset, isa_size);
    const std::uint64_t end = span.offset + span.size;
    if (span.role == Span::Role::field) {
      if (span.offset >= isa_size) append_field(members, *span.field, span.offset, "");
    } else if (span.role == Span::Role::header && end > start) {
      members.push_back({"refcount", "(Swift)", start, end - start, Reading::opaque});
    } else if (span.role == Span::Role::opaque_base && end > start) {
      members.push_back({"(its ivars)", span.inherited_from.str(), start, end - start, Reading::opaque});
    }
  }
  return members;
}

/// The layout follows the device's runtime, not the app's architecture: an arm64 app may get either of two.
IsaReading isa_reading_of(std::uint64_t isa, Target target, bool arch_was_chosen) {
  using namespace sizing;
  if (target.word_size() == 4) {
    return {.layout = target.arch == Arch::arm64_32 || target.arch == Arch::armv7k ? &indexed_isa : nullptr};
  }
  if (target.arch == Arch::x86_64 || (!arch_was_chosen && is_packed_isa(isa, x86_64_isa)))
    return {&x86_64_isa};
  // The top byte is an arm64e count, which is at least 1; as an arm64 count it would be 2,048 or more.
  if (target.arch != Arch::arm64e && is_packed_isa(isa, arm64_isa) &&
      field_value(isa, arm64e_isa.extra_rc) == 0) {
    return {&arm64_isa};
  }
  return {&arm64e_isa, target.runs_on_mac() ? x86_64_isa.class_bits : arm64_isa.class_bits};
}

}  // namespace

void decode_text(Writer& out, const decode::DebuggerDump& dump, const Type& type, const Report& report,
                 bool arch_was_chosen) {
  const std::optional<Cost> cost = cost_of(type, report);
  const std::vector<Doubt> doubts = type.all_doubts();
  if (!cost && !type.resolved.unknown_base.empty()) {
    throw Error(
        "the offsets of {0}'s ivars depend on the size of {1}, which is not known; give it with --base "
        "{1}=BYTES",
        type.name, type.resolved.unknown_base);
  }
  if (!cost) {
    const auto worst = std::ranges::max_element(doubts, {}, &Doubt::level);
    throw Error("the layout of {} is not known{}", type.name,
                worst == doubts.end() ? "" : ": " + sentence_of(*worst));
  }

  object_bytes::View view{.heading = heading_of(type),
                          .address = dump.address,
                          .bytes = dump.bytes,
                          .word_size = report.target.word_size(),
                          .members = members_of(type, report),
                          .size = cost->size,
                          .malloc_size = cost->malloc_size};
  if (type.is_class()) {
    const auto first_word = view.bytes.first(std::min<std::size_t>(view.word_size, view.bytes.size()));
    view.isa = isa_reading_of(object_bytes::integer_in(first_word), report.target, arch_was_chosen);
  }

  Style style = Style::bold;
  for (const std::string& line : render(view)) out.line(line, std::exchange(style, Style::plain));
  if (dump.bytes.size() < cost->size) {
    out.line(fmt::format("  note: the dump has {}; `x/{}gx` shows the whole object.",
                         bytes(dump.bytes.size()), (cost->size + 7) / 8));
  }
  if (type.is_class() && dump.address % sizing::nano_quantum != 0) {
    out.line("  note: an object on the heap starts at a multiple of 16, and this dump does not.");
  }
  for (const Doubt& doubt : doubts) {
    out.write(fmt::format("  {}: ", name_of(doubt.level)), style_of(doubt.level));
    out.line(sentence_of(doubt));
  }
}

}  // namespace ivarfit::report
