#include "report/text/show.h"

#include <algorithm>
#include <array>

#include "report/modules.h"
#include "report/tables/tables.h"
#include "report/text/explain.h"
#include "report/text/list.h"
#include "report/words/span_labels.h"
#include "report/words/swift_words.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

struct NestedSpan {
  Span span;
  unsigned depth;
};

void append_spans(std::vector<NestedSpan>& rows, std::vector<Span> spans, bool expand,
                  std::uint64_t start = 0, unsigned depth = 0) {
  for (Span& span : spans) {
    span.offset += start;
    rows.push_back({span, depth});
    // An anonymous record's members are the outer type's own, to whoever wrote them.
    if (span.field != nullptr && span.field->record && (expand || span.field->name.empty())) {
      append_spans(rows, own_spans(*span.field->record), expand, span.offset, depth + 1);
    }
  }
}

std::vector<NestedSpan> nested_spans(const Type& type, const Report& report, bool expand) {
  std::vector<NestedSpan> rows;
  append_spans(rows, spans_of(type, report), expand);
  return rows;
}

Row text_row(const NestedSpan& nested, Target target) {
  const Span& span = nested.span;
  const SpanLabel label = label_of(span, target);
  const Style style = span.inherited_from.empty() ? Style::plain : Style::dim;
  const std::string indent(2UL * nested.depth, ' ');
  if (!label.type.empty()) {
    return {{label.offset, style},
            {label.size, style},
            {indent + label.type, style},
            {label.name, style},
            {label.remark, Style::dim}};
  }
  const bool slack = span.role == Span::Role::slack;
  const Style gap = slack ? Style::accent : Style::warning;
  return {{label.offset, gap},
          {label.size, gap},
          {fmt::format("{}{} {}", indent, slack ? "····" : "░░░░", label.name), gap, true}};
}

void write_layout(Writer& out, const Type& type, const Report& report, bool expand) {
  std::vector<Row> rows{{{"offset", Style::dim}, {"size", Style::dim}}};
  const std::uint64_t line_size = report.target.cache_line_size();
  std::uint64_t line = 0;
  for (const NestedSpan& nested : nested_spans(type, report, expand)) {
    const Span& span = nested.span;
    if (type.resolved.unaligned_size && span.offset / line_size > line && span.role != Span::Role::slack) {
      line = span.offset / line_size;
      rows.push_back(
          {{},
           {},
           {fmt::format("──── cache line {}, from byte {}", line + 1, line * line_size), Style::dim, true}});
    }
    rows.push_back(text_row(nested, report.target));
  }
  if (rows.size() > 1) out.table(rows, "rrlll", "  ");
}

void write_cases(Writer& out, const Type& type, const Report& report) {
  std::vector<Row> rows;
  for (const CaseLabel& label : case_labels_of(type, report))
    rows.push_back({{label.declaration}, {label.size}, {label.remark, Style::dim}});
  out.table(rows, "lrl", "  ");
}

void write_type(Writer& out, const Type& type, const Report& report, const ShowOptions& options) {
  constexpr std::size_t heading_width = 40;
  const std::string heading = heading_of(type);
  out.write(heading, Style::bold);
  out.write(std::string(heading_width - std::min(heading_width, heading.size()) + 2, ' '));
  out.write(fmt::format("{} · {} · ", place_of(type), report.target.description()), Style::dim);
  out.line(name_of(type.certainty()), style_of(type.certainty()));

  write_layout(out, type, report, options.expand);
  write_cases(out, type, report);
  Style style = Style::bold;
  for (const std::string& line : size_lines(type, report, Hint::see_advise))
    out.line("  " + line, std::exchange(style, Style::plain));
  for (const Doubt& doubt : type.all_doubts()) {
    out.write(fmt::format("  {}: ", name_of(doubt.level)), style_of(doubt.level));
    out.line(sentence_of(doubt));
  }
  for (const Remark& note : type.notes) out.line("  note: " + note.text);

  if (!options.explain) return;
  std::vector<Row> steps;
  for (const Step& step : explain(type, report))
    steps.push_back({{step.subject, Style::accent}, {step.reasoning}});
  if (!steps.empty()) out.line();
  out.table(steps, "ll", "  ");
}

}  // namespace

void show_text(Writer& out, const Selection& types, const Report& report, const ShowOptions& options) {
  for (const Type* type : types) {
    if (type != types.front()) out.line();
    write_type(out, *type, report, options);
  }
  if (!report.builds.empty()) out.line();
  for (const std::string& line : describe_builds(report)) out.line(line, Style::dim);
  if (types.size() > 1) write_loose_ends(out, types, report);
}

void show_markdown(llvm::raw_ostream& out, const Selection& types, const Report& report,
                   const ShowOptions& options) {
  for (const Type* type : types) {
    if (type != types.front()) out << '\n';
    out << fmt::format("### {}\n\n{} · {} · **{}**\n\n", markdown_text(heading_of(*type)),
                       markdown_text(place_of(*type)), report.target.description(),
                       name_of(type->certainty()));
    std::vector<Cells> rows{{"Offset", "Size", "Type", "Name", "Remark"}};
    for (const NestedSpan& nested : nested_spans(*type, report, options.expand)) {
      const SpanLabel label = label_of(nested.span, report.target);
      std::string nesting;
      for (unsigned level = 0; level < nested.depth; ++level) nesting += "↳ ";
      rows.push_back({label.offset, label.size, label.type, nesting + label.name, label.remark});
    }
    write_markdown_table(out, rows, "rrlll");
    out << '\n';
    const auto item = [&out](std::string_view text) { out << "- " << markdown_text(text) << '\n'; };
    for (const CaseLabel& label : case_labels_of(*type, report))
      item(fmt::format("{}: {} bytes{}{}", label.declaration, label.size, label.remark.empty() ? "" : "; ",
                       label.remark));
    for (const std::string& line : size_lines(*type, report, Hint::see_advise)) item(line);
    for (const Doubt& doubt : type->all_doubts())
      item(fmt::format("{}: {}", name_of(doubt.level), sentence_of(doubt)));
    for (const Remark& note : type->notes) item("note: " + note.text);
    if (!options.explain) continue;
    for (const Step& step : explain(*type, report)) item(fmt::format("{}: {}", step.subject, step.reasoning));
  }
  for (const std::string& line : describe_builds(report)) out << '\n' << markdown_text(line) << '\n';
}

void show_csv(llvm::raw_ostream& out, const Selection& types, const Report& report) {
  constexpr std::array roles{"field", "header", "base", "hole", "tail_padding", "slack"};
  write_csv_row(out, {"name", "certainty", "role", "offset", "size", "bit_offset", "bit_width", "field",
                      "type", "inherited_from"});
  for (const Type* type : types) {
    for (const Span& span : spans_of(*type, report)) {
      SpanLabel label = label_of(span, report.target);
      if (span.field != nullptr && !span.field->swift.declaration.empty()) label.name = span.field->name;
      const std::optional<Bits> bits = span.field != nullptr ? span.field->bits : std::nullopt;
      write_csv_row(
          out, {type->name.str(), std::string(name_of(type->certainty())),
                roles.at(static_cast<std::size_t>(span.role)), std::to_string(span.offset),
                std::to_string(span.size), bits ? std::to_string(span.offset * 8 + bits->first) : "",
                bits ? std::to_string(bits->width) : "", label.type.empty() ? "" : label.name, label.type,
                span.inherited_from.str()});
    }
  }
}

}  // namespace ivarfit::report
