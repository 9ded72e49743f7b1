#include "report/span_labels.h"

#include <array>

#include "layout/cost.h"
#include "report/summary.h"
#include "report/writer.h"

namespace ivarfit::report {
namespace {

void label_field(SpanLabel& label, const Span& span) {
  constexpr std::array<std::string_view, origin_names.size()> remarks{
      "", "", "in an extension", "in @implementation", "@property", "base class", "virtual base", ""};
  const Field& field = *span.field;
  label.type = field.type.empty() ? "?" : field.type.str();
  label.name = field.name.empty() ? "(anonymous)" : field.name.str();
  if (label.remark.empty()) label.remark = remarks.at(static_cast<std::size_t>(field.origin));
  if (field.bits) {
    label.offset += fmt::format(":{}", field.bits->first);
    label.size = count_of(field.bits->width, "bit");
  }
  if (field.unsized) label.size = "?";
}

std::string distance_to_buckets(const Cost& cost, const Report& report) {
  std::string text;
  const std::uint64_t next = sizing::good_size(cost.malloc_size + 1, report.size_rule());
  if (cost.waste() == 0) {
    text = fmt::format("The bucket is full, and one more byte would make it {}", next);
  } else {
    text = fmt::format("{} at no cost", count_of(cost.waste(), "more byte fits", "more bytes fit"));
    if (cost.holes != 0)
      text += fmt::format(" ({} in holes)", cost.holes == cost.waste() ? "all" : std::to_string(cost.holes));
  }
  const std::uint64_t previous = sizing::previous_bucket(cost.request, report.size_rule());
  const std::uint64_t used = cost.inherited + cost.fields;
  if (previous == 0 || previous < cost.inherited) return text + ".";
  if (used > previous)
    return fmt::format("{}; {} fewer would reach the {}-byte bucket.", text, used - previous, previous);
  return fmt::format("{}; without its padding it would reach the {}-byte bucket (see `ivarfit advise`).",
                     text, previous);
}

}  // namespace

SpanLabel label_of(const Span& span, Target target) {
  SpanLabel label{.offset = std::to_string(span.offset), .size = std::to_string(span.size)};
  if (!span.inherited_from.empty()) label.remark = fmt::format("from {}", span.inherited_from);
  switch (span.role) {
    case Span::Role::field: label_field(label, span); break;
    case Span::Role::header:
      label.type = "Class";
      label.name = span.size == target.word_size() ? "isa" : "isa + refcount";
      break;
    case Span::Role::opaque_base:
      label.type = span.inherited_from;
      label.name = "(its ivars)";
      label.remark = "from --base";
      break;
    case Span::Role::hole: label.name = span.left_by_slide ? "hole left by the slide" : "hole"; break;
    case Span::Role::tail_padding: label.name = "tail padding"; break;
    case Span::Role::slack: label.name = "allocator slack"; break;
  }
  return label;
}

std::string heading_of(const Type& type) {
  if (!type.is_class()) return fmt::format("{} {}", name_of(type.kind), type.name);
  return type.superclass.empty() ? type.name.str() : fmt::format("{} : {}", type.name, type.superclass);
}

std::vector<std::string> size_lines(const Type& type, const Report& report) {
  const std::optional<Cost> cost = cost_of(type, report);
  if (!cost) {
    if (type.certainty() == Certainty::unknown)
      return {"Its size is unknown, and the offsets above are not to be trusted."};
    return {
        fmt::format("{}; the offsets are as compiled, before the runtime slides them.", size_over_base(type)),
        fmt::format("For a total, {}.", remedy_for_base(type.resolved.unknown_base))};
  }
  const std::string pointer =
      type.kind == Kind::swift_class ? "a reference" : fmt::format("sizeof({} *)", type.name);
  std::string sizes = type.is_class() ? fmt::format("{} {} · class_getInstanceSize {}", pointer,
                                                    report.target.word_size(), cost->size)
                                      : fmt::format("sizeof {} · alignment {}", cost->size, type.alignment);
  sizes += fmt::format(" · malloc_size {}", cost->malloc_size);
  if (const auto xzone = other_size_under_xzone(*cost, report)) {
    sizes += fmt::format(" ({} under xzone: iOS 18.4+, macOS 26)", *xzone);
  }
  std::vector<std::string> lines{sizes, distance_to_buckets(*cost, report)};
  if (type.resolved.slide != 0) {
    const std::uint64_t lost = bytes_lost_to_slide(type, report.target);
    lines.push_back(fmt::format("The runtime slides its ivars by {} to clear {}{}.",
                                bytes(type.resolved.slide), type.superclass,
                                lost == 0 ? "" : fmt::format(", which costs {}", bytes(lost))));
  }
  return lines;
}

}  // namespace ivarfit::report
