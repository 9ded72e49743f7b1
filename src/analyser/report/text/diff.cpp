#include "report/text/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "report/tables/comment.h"
#include "report/words/advice_words.h"
#include "report/words/diff_words.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

using Section = std::span<const diff::Change>;

/// The changes of each kind.
std::vector<Section> sections_of(const diff::Diff& diff) {
  std::vector<Section> sections;
  for (auto first = diff.changes.begin(); first != diff.changes.end();) {
    const auto last =
        std::ranges::upper_bound(first, diff.changes.end(), first->kind, {}, &diff::Change::kind);
    sections.emplace_back(std::exchange(first, last), last);
  }
  return sections;
}

std::string section_heading(Section section) {
  return fmt::format("{} ({})", title_of(section.front().kind), section.size());
}

std::string growth_text(const diff::Change& change) {
  return change.growth == 0 ? "" : fmt::format("{:+}", change.growth);
}

std::string live_text(const diff::Change& change) {
  if (change.count.value_or(0) == 0) return "";
  return change.growth == 0 ? fmt::format("{} live", *change.count)
                            : fmt::format("× {} live = {:+}", *change.count, change.live_growth());
}

Style style_of_change(const diff::Change& change) {
  if (change.fails()) return Style::bad;
  if (change.is_objectionable()) return Style::warning;
  if (change.growth == 0) return Style::plain;
  return change.growth < 0 ? Style::good : Style::warning;
}

void write_section(Writer& out, Section section, const diff::Diff& diff) {
  std::vector<Row> rows;
  for (const diff::Change& change : section) {
    const Style style = style_of_change(change);
    rows.push_back({{change.type().name.str(), Style::bold},
                    {sizes_of(change, diff), style},
                    {growth_text(change), style},
                    {live_text(change), style},
                    {verdict_of(change), style},
                    {place_of(change.type()), Style::dim}});
    std::vector<std::string> moved;
    for (const diff::FieldChange& field : change.fields) {
      if (field.action == diff::FieldChange::Action::moved) {
        moved.push_back(field.after->name.str());
      } else {
        rows.push_back({{"    " + describe(field), Style::plain, true}});
      }
    }
    if (!moved.empty()) rows.push_back({{"    ~ moved " + series_of(std::move(moved), 5), Style::dim, true}});
    for (const std::string& cause : other_causes_of(change, diff))
      rows.push_back({{"    " + cause, Style::plain, true}});
  }
  out.line(section_heading(section), Style::accent);
  out.table(rows, "llrlll", "  ");
  out.line();
}

std::vector<Cells> markdown_rows(Section section, const diff::Diff& diff) {
  std::vector<Cells> rows{{"Type", "Bytes", "Change", "Cause"}};
  for (const diff::Change& change : section) {
    const std::string verdict = verdict_of(change);
    rows.push_back({change.type().name.str(),
                    sizes_of(change, diff) + (verdict.empty() ? "" : ", " + verdict),
                    llvm::StringRef(growth_text(change) + " " + live_text(change)).trim().str(),
                    causes_of(change, diff, 6)});
  }
  return rows;
}

/// The first field that was added or grew, which is the line to look at.
Location place_of_cause(const diff::Change& change) {
  for (const diff::FieldChange& field : change.fields) {
    const bool takes_room = field.after != nullptr && field.action != diff::FieldChange::Action::moved;
    if (takes_room && !field.after->location.file.empty()) return field.after->location;
  }
  return location_of(change.type());
}

std::string_view rule_for(const diff::Change& change) {
  switch (change.verdict) {
    case diff::Verdict::grew: return "growth";
    case diff::Verdict::over_budget: return "over-budget";
    case diff::Verdict::unknown: return "size-unknown";
    case diff::Verdict::fine: return change.kind == diff::ChangeKind::grew_free ? "free-growth" : "";
    default: return "accepted-growth";
  }
}

}  // namespace

void diff_text(Writer& out, const diff::Diff& diff) {
  for (const Section section : sections_of(diff)) write_section(out, section, diff);
  for (const Remark& problem : diff.problems()) out.line("Not read: " + problem.text, Style::warning);
  for (const std::string& line : describe(diff)) out.line(line);
  const Conclusion conclusion = conclusion_of(diff);
  out.line(conclusion.sentence(), conclusion.passed() ? Style::good : Style::bad);
}

void diff_markdown(llvm::raw_ostream& out, const diff::Diff& diff) {
  out << "### ivarfit diff\n\n**" << conclusion_of(diff).sentence() << "**\n";
  for (const std::string& line : describe(diff)) out << line << '\n';
  Comment comment(out);
  if (const std::vector<Remark> problems = diff.problems(); !problems.empty()) {
    std::vector<Cells> rows{{"Could not be read"}};
    for (const Remark& problem : problems) rows.push_back({problem.text});
    out << '\n';
    comment.table(std::move(rows), "l", 10);
  }
  for (const Section section : sections_of(diff)) {
    out << '\n';
    if (std::ranges::any_of(section, &diff::Change::is_objectionable)) {
      out << "#### " << section_heading(section) << "\n\n";
      comment.table(markdown_rows(section, diff), "llrl", 100);
    } else {
      comment.folded_table(section_heading(section), markdown_rows(section, diff), "llrl");
    }
  }
}

void diff_csv(llvm::raw_ostream& out, const diff::Diff& diff) {
  write_csv_row(out, {"name", "change", "verdict", "old_bytes", "new_bytes", "growth", "unknown_base",
                      "budget", "count", "live_growth", "cause"});
  const auto number = [](std::optional<std::uint64_t> value) { return value ? std::to_string(*value) : ""; };
  const auto size = [&](const Type* type, const Report& report) {
    return type != nullptr ? number(diff::gated_size(*type, report)) : "";
  };
  for (const diff::Change& change : diff.changes) {
    write_csv_row(
        out,
        {change.type().name.str(),
         std::string(diff::change_kind_names.at(static_cast<std::size_t>(change.kind))),
         std::string(diff::verdict_names.at(static_cast<std::size_t>(change.verdict))),
         size(change.before, *diff.before), size(change.after, *diff.after), std::to_string(change.growth),
         change.type().resolved.unknown_base.str(), number(change.budget), number(change.count),
         change.count ? std::to_string(change.live_growth()) : "", causes_of(change, diff, SIZE_MAX)});
  }
}

std::vector<Finding> diff_findings(const diff::Diff& diff) {
  std::vector<Finding> findings;
  for (const diff::Change& change : diff.changes) {
    if (rule_for(change).empty()) continue;
    std::string message = fmt::format("{}: {}, {}", change.type().name,
                                      llvm::StringRef(title_of(change.kind)).lower(), sizes_of(change, diff));
    for (const std::string& detail : {live_text(change), verdict_of(change), causes_of(change, diff, 6)}) {
      if (!detail.empty()) message += "; " + detail;
    }
    findings.push_back(
        {rule_for(change), change.fails(), &change.type(), place_of_cause(change), std::move(message)});
  }
  return findings;
}

}  // namespace ivarfit::report
