#include "report/words/span_labels.h"

#include <array>

#include "report/words/swift_words.h"
#include "support/wording.h"

namespace ivarfit::report {
namespace {

void label_field(SpanLabel& label, const Span& span) {
  constexpr std::array<std::string_view, origin_names.size()> remarks{
      "", "", "in an extension", "in @implementation", "@property", "base class", "virtual base", ""};
  const Field& field = *span.field;
  label.type = field.type.empty() ? "?" : field.type.str();
  label.name = field.name.empty() ? "(anonymous)" : field.name.str();
  if (!field.swift.declaration.empty()) label.name = field.swift.declaration;
  if (label.remark.empty()) label.remark = swift_remark_on(field);
  if (label.remark.empty()) label.remark = remarks.at(static_cast<std::size_t>(field.origin));
  if (field.bits) {
    label.offset += fmt::format(":{}", field.bits->first);
    label.size = count_of(field.bits->width, "bit");
  }
  if (field.unsized) label.size = "?";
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
      label.remark = span.estimated ? "estimated" : "from --base";
      break;
    case Span::Role::hole: label.name = span.left_by_slide ? "hole left by the slide" : "hole"; break;
    case Span::Role::tail_padding: label.name = "tail padding"; break;
    case Span::Role::slack: label.name = "allocator slack"; break;
  }
  return label;
}

}  // namespace ivarfit::report
