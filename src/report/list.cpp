#include "report/list.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "report/summary.h"
#include "report/tables.h"

namespace ivarfit::report {
namespace {

std::string_view list_alignment(const advice::Census* census) {
  return census != nullptr ? "llrrrrrrrrrlll" : "llrrrrrrll";
}

/// "48", or "52.4" where the instances differ.
std::string measured_text(const advice::Live& live) {
  return live.measured ? fmt::format("{}", std::round(*live.measured * 10) / 10) : "";
}

/// Puts the measured size beside the predicted one, and the totals before the certainty.
void add_count_columns(std::vector<Cells>& rows, const Selection& types, const advice::Census& census) {
  const auto add = [](Cells& row, std::string measured, Cells totals) {
    row.insert(row.begin() + 4, std::move(measured));
    row.insert(row.end() - 2, totals.begin(), totals.end());
  };
  const bool any_measured = std::ranges::any_of(
      types, [&census](const Type* type) { return census.of(*type).measured.has_value(); });
  add(rows.front(), any_measured ? "measured" : "", {"count", "total", ""});
  for (std::size_t index = 0; index < types.size(); ++index) {
    const Type& type = *types[index];
    const std::optional<std::int64_t> total = census.total_bytes(type);
    add(rows[index + 1], measured_text(census.of(type)),
        {std::to_string(census.of(type).count), total ? std::to_string(*total) : "?",
         census.is_mismatch(type) ? "mismatch" : ""});
  }
}

std::vector<std::string> describe_totals(const Selection& types, const Report& report,
                                         const advice::Census* census) {
  std::vector<std::string> lines = describe(totals_of(types, report));
  if (census != nullptr)
    std::ranges::move(describe(live_totals_of(types, report, *census)), std::back_inserter(lines));
  return lines;
}

/// The header, then a row a type.
std::vector<Cells> list_cells(const Selection& types, const Report& report, const advice::Census* census) {
  std::vector<Cells> rows{
      {"type", "kind", "size", "malloc", "xzone", "holes", "padding", "slack", "certainty", "where"}};
  bool any_xzone = false;
  for (const Type* type : types) {
    Cells& row = rows.emplace_back(Cells{type->name.str(), std::string(name_of(type->kind)), "?", "?", "", "",
                                         "", "", std::string(name_of(type->certainty())), place_of(*type)});
    if (const std::optional<Cost> cost = cost_of(*type, report)) {
      const std::optional<std::uint64_t> xzone = other_size_under_xzone(*cost, report);
      any_xzone = any_xzone || xzone;
      std::ranges::move(Cells{std::to_string(cost->size), std::to_string(cost->malloc_size),
                              xzone ? std::to_string(*xzone) : "", std::to_string(cost->holes),
                              std::to_string(cost->tail_padding), std::to_string(cost->slack)},
                        row.begin() + 2);
    } else if (type->certainty() != Certainty::unknown) {
      row.back() += fmt::format(" · {}", size_over_base(*type));
    }
  }
  if (!any_xzone) rows.front()[4].clear();
  if (census != nullptr) add_count_columns(rows, types, *census);
  return rows;
}

std::vector<std::string> describe_inactive(const Report& report) {
  constexpr std::size_t most_names = 6;
  std::map<std::string_view, std::vector<std::string_view>> by_condition;
  for (const InactiveClass& inactive : report.inactive)
    by_condition[inactive.condition].push_back(inactive.name);
  std::vector<std::string> lines;
  for (auto& [condition, names] : by_condition) {
    const std::string more =
        names.size() > most_names ? fmt::format(" and {} more", names.size() - most_names) : "";
    names.resize(std::min(names.size(), most_names));
    lines.push_back(fmt::format("Left out by `{}`: {}{}.", condition, fmt::join(names, ", "), more));
  }
  return lines;
}

std::string describe_target(const Report& report) {
  return fmt::format("Sizes are for {} under {}.", report.target.description(), name_of(report.allocator));
}

}  // namespace

void write_loose_ends(Writer& out, const Selection& types, const Report& report) {
  if (!report.inactive.empty()) out.line();
  for (const std::string& line : describe_inactive(report)) out.line(line);

  std::vector<Row> rows;
  for (const Remedy& remedy : best_remedies(types))
    rows.push_back({{count_of(remedy.types, "type"), Style::accent}, {remedy.action}});
  if (rows.empty()) return;
  out.line();
  out.line("To settle most doubts and missing totals:", Style::bold);
  out.table(rows, "rl", "  ");
}

void list_text(Writer& out, const Selection& types, const Report& report, const advice::Census* census) {
  std::vector<Row> rows;
  for (Cells& cells : list_cells(types, report, census)) {
    Row& row = rows.emplace_back();
    for (std::string& text : cells)
      row.push_back({std::move(text), rows.size() == 1 ? Style::bold : Style::plain});
    if (rows.size() == 1) continue;
    row[row.size() - 2].style = style_of(types[rows.size() - 2]->certainty());
    row.back().style = Style::dim;
    if (census != nullptr) row[row.size() - 3].style = Style::bad;
  }
  if (!types.empty()) {
    out.table(rows, list_alignment(census));
    out.line();
  }
  out.line(describe_target(report));
  for (const std::string& line : describe_totals(types, report, census)) out.line(line);
  if (std::ranges::any_of(types, [](const Type* type) { return type->certainty() != Certainty::exact; })) {
    out.line("`ivarfit show --type NAME` says why a type is not exact.");
  }
  write_loose_ends(out, types, report);
}

void list_markdown(llvm::raw_ostream& out, const Selection& types, const Report& report,
                   const advice::Census* census) {
  std::vector<Cells> rows = list_cells(types, report, census);
  rows.front()[census != nullptr ? 5 : 4] = "xzone";
  write_markdown_table(out, rows, list_alignment(census));
  out << '\n' << describe_target(report) << '\n';
  for (const std::string& line : describe_totals(types, report, census)) out << line << '\n';
  for (const std::string& line : describe_inactive(report)) out << markdown_text(line) << '\n';
  const std::vector<Remedy> remedies = best_remedies(types);
  if (!remedies.empty()) out << "\nTo settle most doubts and missing totals:\n\n";
  for (const Remedy& remedy : remedies)
    out << "- " << count_of(remedy.types, "type") << ": " << markdown_text(remedy.action) << '\n';
}

void list_csv(llvm::raw_ostream& out, const Selection& types, const Report& report,
              const advice::Census* census) {
  Cells header{"name",        "kind",         "superclass",      "certainty", "size",
               "malloc_size", "inherited",    "fields",          "holes",     "tail_padding",
               "slack",       "unknown_base", "bytes_over_base", "file",      "line"};
  if (census != nullptr)
    header.insert(header.end(), {"count", "total_bytes", "measured_malloc_size", "mismatch"});
  write_csv_row(out, header);
  for (const Type* type : types) {
    Cells row{type->name.str(), std::string(name_of(type->kind)), type->superclass.str(),
              std::string(name_of(type->certainty()))};
    const std::optional<Cost> cost = cost_of(*type, report);
    for (const auto part : {&Cost::size, &Cost::malloc_size, &Cost::inherited, &Cost::fields, &Cost::holes,
                            &Cost::tail_padding, &Cost::slack}) {
      row.push_back(cost ? std::to_string((*cost).*part) : "");
    }
    const Resolved& resolved = type->resolved;
    const bool measured = !resolved.unknown_base.empty() && type->certainty() != Certainty::unknown;
    const bool located = !type->location.file.empty();
    row.insert(row.end(),
               {resolved.unknown_base.str(), measured ? std::to_string(resolved.bytes_over_base) : "",
                (located ? type->location.file : type->image).str(),
                located ? std::to_string(type->location.line) : ""});
    if (census != nullptr) {
      const std::optional<std::int64_t> total = census->total_bytes(*type);
      row.insert(row.end(),
                 {std::to_string(census->of(*type).count), total ? std::to_string(*total) : "",
                  measured_text(census->of(*type)), census->is_mismatch(*type) ? "true" : "false"});
    }
    write_csv_row(out, row);
  }
}

}  // namespace ivarfit::report
