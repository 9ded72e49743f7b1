#include "report/text/list.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "report/summary.h"
#include "report/tables/tables.h"
#include "report/text/heap.h"
#include "report/text/modules.h"
#include "report/words/estimate_words.h"
#include "report/words/heap_words.h"
#include "report/words/omissions.h"
#include "report/words/type_words.h"

namespace ivarfit::report {
namespace {

/// "48", or "52.4" where the instances differ.
std::string measured_text(const counts::Live& live) {
  return live.measured ? fmt::format("{}", std::round(*live.measured * 10) / 10) : "";
}

std::string stride_text(const Type& type, const std::optional<Cost>& cost) {
  return cost && type.is_swift_value() ? std::to_string(type.stride()) : "";
}

std::vector<std::string> describe_totals(const Selection& types, const Report& report,
                                         const counts::Census* census) {
  const Totals totals = totals_of(types, report);
  std::vector<std::string> lines = describe(totals);
  if (totals.estimated != 0) {
    lines.push_back(fmt::format("~ marks an estimate for {}: {} under a system class, whose size is private.",
                                system_of_estimates(report),
                                count_of(totals.estimated, "class is", "classes are")));
  }
  if (census != nullptr)
    std::ranges::move(describe(live_totals_of(types, report, *census)), std::back_inserter(lines));
  return lines;
}

struct ListColumn {
  std::string_view title;
  /// 'l' or 'r'.
  char alignment;
  std::function<Cell(const Type&, const std::optional<Cost>&)> cell;
};

Cell total_cell(const Type& type, const std::optional<Cost>& cost, std::uint64_t Cost::* known,
                std::uint64_t Estimate::* likely, const Report& report) {
  if (type.is_swift_value() && known == &Cost::malloc_size) return {};
  if (cost) return {std::to_string((*cost).*known)};
  const std::optional<Estimate> estimate = estimate_of(type, report);
  return {estimate ? fmt::format("~{}", (*estimate).*likely) : "?"};
}

std::vector<ListColumn> list_columns(const Report& report, const counts::Census* census) {
  using Known = const std::optional<Cost>&;
  const auto part = [](std::string_view title, std::uint64_t Cost::* member) -> ListColumn {
    return {title, 'r', [=](const Type& type, Known cost) -> Cell {
              const bool applies = member != &Cost::slack || !type.is_swift_value();
              return {cost && applies ? std::to_string((*cost).*member) : ""};
            }};
  };
  std::vector<ListColumn> columns;
  const auto add = [&columns](std::string_view title, char alignment, auto cell) {
    columns.push_back({title, alignment, cell});
  };

  add("type", 'l', [](const Type& type, Known) { return Cell{type.name.str()}; });
  add("kind", 'l', [](const Type& type, Known) { return Cell{std::string(name_of(type.kind))}; });
  const auto total = [&](std::string_view title, std::uint64_t Cost::* known,
                         std::uint64_t Estimate::* likely) {
    add(title, 'r',
        [=, &report](const Type& type, Known cost) { return total_cell(type, cost, known, likely, report); });
  };
  total("size", &Cost::size, &Estimate::size);
  add("±", 'r', [&report](const Type& type, Known) {
    const std::optional<Estimate> estimate = estimate_of(type, report);
    return Cell{estimate && estimate->plus_or_minus != 0 ? std::to_string(estimate->plus_or_minus) : "",
                Style::dim};
  });
  add("stride", 'r', [](const Type& type, Known cost) { return Cell{stride_text(type, cost)}; });
  total("malloc", &Cost::malloc_size, &Estimate::malloc_size);
  add("range", 'r', [&report](const Type& type, Known) {
    const std::optional<Estimate> estimate = estimate_of(type, report);
    return Cell{estimate && estimate->spans_buckets() ? buckets_of(*estimate, report) : "", Style::dim};
  });
  if (census != nullptr)
    add("measured", 'r', [census](const Type& type, Known) { return Cell{measured_text(census->of(type))}; });
  add("xzone", 'r', [&report](const Type&, Known cost) {
    const auto size = cost ? other_size_under_xzone(*cost, report) : std::nullopt;
    return Cell{size ? std::to_string(*size) : ""};
  });
  columns.insert(columns.end(), {part("holes", &Cost::holes), part("padding", &Cost::tail_padding),
                                 part("slack", &Cost::slack)});
  if (census != nullptr) {
    add("count", 'r',
        [census](const Type& type, Known) { return Cell{std::to_string(census->of(type).count)}; });
    add("total", 'r',
        [census](const Type& type, Known) { return Cell{marked_total(census->total_of(type))}; });
    add("", 'l', [census](const Type& type, Known) {
      return Cell{census->is_mismatch(type) ? "mismatch" : "", Style::bad};
    });
  }
  add("certainty", 'l', [](const Type& type, Known) {
    return Cell{std::string(name_of(type.certainty())), style_of(type.certainty())};
  });
  add("where", 'l', [](const Type& type, Known cost) {
    const bool over_base = !cost && type.certainty() != Certainty::unknown;
    return Cell{place_of(type) + (over_base ? " · " + size_over_base(type) : ""), Style::dim};
  });
  return columns;
}

struct ListTable {
  /// The header, then a row a type.
  std::vector<Row> rows;
  std::string alignment;
};

/// Without the columns that no type has anything in.
ListTable list_table(const Selection& types, const Report& report, const counts::Census* census) {
  std::vector<std::optional<Cost>> costs;
  costs.reserve(types.size());
  for (const Type* type : types) costs.push_back(cost_of(*type, report));

  ListTable table{std::vector<Row>(types.size() + 1)};
  for (const ListColumn& column : list_columns(report, census)) {
    Row cells{{std::string(column.title), Style::bold}};
    for (std::size_t index = 0; index < types.size(); ++index)
      cells.push_back(column.cell(*types[index], costs[index]));
    if (std::all_of(cells.begin() + 1, cells.end(), [](const Cell& cell) { return cell.text.empty(); }))
      continue;
    table.alignment += column.alignment;
    for (std::size_t row = 0; row < cells.size(); ++row) table.rows[row].push_back(std::move(cells[row]));
  }
  return table;
}

std::string describe_target(const Report& report) {
  const std::optional<std::uint32_t> release = report.target.os_version;
  return fmt::format("Sizes are for {}{} under {}.", report.target.description(),
                     release ? fmt::format(" {}", *release) : "", name_of(report.allocator));
}

/// One table of a list: of modules, or else of types.
struct ListSection {
  std::string title;
  std::vector<ModuleTotals> modules;
  Selection types;
};

std::vector<ListSection> list_sections(const Selection& types, const Report& report,
                                       const counts::Census* census, ListView view) {
  constexpr std::size_t long_list = 200;
  constexpr std::size_t most_modules = 10;
  if (types.empty()) return {};
  if (view == ListView::modules) return {{.modules = totals_by_module(types, report, census)}};
  ListSection own;
  ListSection tests{"In test targets:"};
  for (const Type* type : types) (type->owner.is_test ? tests : own).types.push_back(type);
  std::vector<ListSection> sections;
  if (view == ListView::overview && own.types.size() > long_list) {
    std::vector<ModuleTotals> modules = totals_by_module(own.types, report, census);
    if (const std::size_t count = modules.size(); count > 1) {
      modules.resize(std::min(count, most_modules));
      sections.push_back({count > most_modules
                              ? fmt::format("The largest of {} modules (--group-by module lists all):", count)
                              : "Modules:",
                          modules});
      own.title = "Types:";
    }
  }
  for (ListSection* section : {&own, &tests}) {
    if (!section->types.empty()) sections.push_back(std::move(*section));
  }
  return sections;
}

Cells core_cells(const Type& type, const Report& report) {
  Cells row{type.name.str(), std::string(name_of(type.kind)), type.as_class.superclass.str(),
            std::string(name_of(type.certainty()))};
  const std::optional<Cost> cost = cost_of(type, report);
  for (const auto part : {&Cost::size, &Cost::malloc_size, &Cost::inherited, &Cost::fields, &Cost::holes,
                          &Cost::tail_padding, &Cost::slack}) {
    const bool applies = part != &Cost::malloc_size || !type.is_swift_value();
    row.push_back(cost && applies ? std::to_string((*cost).*part) : "");
  }
  const Resolved& resolved = type.resolved;
  const bool measured = !resolved.unknown_base.empty() && type.certainty() != Certainty::unknown;
  const bool located = !type.location.file.empty();
  row.insert(
      row.end(),
      {resolved.unknown_base.str(), measured ? std::to_string(resolved.bytes_over_base) : "",
       (located ? type.location.file : type.image).str(), located ? std::to_string(type.location.line) : ""});
  return row;
}

Cells count_cells(const Type& type, const counts::Census& census) {
  const counts::Total total = census.total_of(type);
  return {std::to_string(census.of(type).count), std::to_string(total.bytes), measured_text(census.of(type)),
          census.is_mismatch(type) ? "true" : "false", std::string(name_of(total.basis))};
}

Cells estimate_cells(const std::optional<Estimate>& estimate) {
  if (!estimate) return Cells(3);
  return {std::to_string(estimate->size), std::to_string(estimate->plus_or_minus),
          std::to_string(estimate->malloc_size)};
}

struct CsvColumns {
  Cells titles;
  std::function<Cells(const Type&)> cells;
};

/// Those after the first group are there only if some type needs them.
std::vector<CsvColumns> csv_columns(const Selection& types, const Report& report,
                                    const counts::Census* census) {
  std::vector<CsvColumns> groups{
      {{"name", "kind", "superclass", "certainty", "size", "malloc_size", "inherited", "fields", "holes",
        "tail_padding", "slack", "unknown_base", "bytes_over_base", "file", "line"},
       [&report](const Type& type) { return core_cells(type, report); }}};
  if (census != nullptr) {
    groups.push_back({{"count", "total_bytes", "measured_malloc_size", "mismatch", "total_basis"},
                      [census](const Type& type) { return count_cells(type, *census); }});
  }
  if (std::ranges::any_of(types, &Type::is_swift_value))
    groups.push_back({{"stride"}, [&report](const Type& type) {
                        return Cells{stride_text(type, cost_of(type, report))};
                      }});
  if (std::ranges::any_of(types, [](const Type* type) { return type->resolved.range.has_value(); })) {
    groups.push_back({{"estimated_size", "plus_or_minus", "estimated_malloc_size"},
                      [&report](const Type& type) { return estimate_cells(estimate_of(type, report)); }});
  }
  if (!report.builds.empty()) {
    groups.push_back({{"module", "target", "configuration", "test"},
                      [&report](const Type& type) { return owner_cells(type.owner, report); }});
  }
  return groups;
}

}  // namespace

void write_loose_ends(Writer& out, const Selection& types, const Report& report) {
  // One who asks for certain types has no use for the others that are missing.
  if (!report.inactive.empty() &&
      std::cmp_equal(types.size(), std::ranges::count_if(report.types, &Type::listed))) {
    out.line();
    for (const std::string& line : describe_inactive(report)) out.line(line);
  }
  const std::vector<std::string> omissions = describe_omissions(report);
  if (!omissions.empty()) out.line();
  for (const std::string& line : omissions) out.line(line, Style::warning);

  std::vector<Row> rows;
  for (const Remedy& remedy : best_remedies(types))
    rows.push_back({{count_of(remedy.types, "type"), Style::accent}, {remedy.action}});
  if (rows.empty()) return;
  out.line();
  out.line("To settle most doubts and missing totals:", Style::bold);
  out.table(rows, "rl", "  ");
}

void list_text(Writer& out, const Selection& types, const Report& report, const counts::Census* census,
               ListView view) {
  for (const ListSection& section : list_sections(types, report, census, view)) {
    if (!section.title.empty()) out.line(section.title, Style::bold);
    if (section.types.empty()) {
      modules_text(out, section.modules, census != nullptr);
    } else {
      const ListTable table = list_table(section.types, report, census);
      out.table(table.rows, table.alignment);
    }
    out.line();
  }
  out.line(describe_target(report));
  for (const std::string& line : describe_builds(report)) out.line(line);
  for (const std::string& line : describe_totals(types, report, census)) out.line(line);
  if (std::ranges::any_of(types, [](const Type* type) { return type->certainty() != Certainty::exact; })) {
    out.line("`ivarfit show --type NAME` says why a type is not exact.");
  }
  if (census != nullptr) write_rest_of_heap(out, *census);
  write_loose_ends(out, types, report);
}

void list_markdown(llvm::raw_ostream& out, const Selection& types, const Report& report,
                   const counts::Census* census, ListView view) {
  for (const ListSection& section : list_sections(types, report, census, view)) {
    if (!section.title.empty()) out << section.title << "\n\n";
    if (section.types.empty()) {
      modules_markdown(out, section.modules, census != nullptr);
    } else {
      const ListTable table = list_table(section.types, report, census);
      std::vector<Cells> rows;
      for (const Row& row : table.rows)
        std::ranges::transform(row, std::back_inserter(rows.emplace_back()), &Cell::text);
      write_markdown_table(out, rows, table.alignment);
    }
    out << '\n';
  }
  out << describe_target(report) << '\n';
  for (const std::string& line : describe_builds(report)) out << markdown_text(line) << '\n';
  for (const std::string& line : describe_totals(types, report, census)) out << line << '\n';
  for (const std::string& line : describe_inactive(report)) out << markdown_text(line) << '\n';
  for (const std::string& line : describe_omissions(report)) out << markdown_text(line) << '\n';
  if (census != nullptr) write_rest_of_heap_markdown(out, *census);
  const std::vector<Remedy> remedies = best_remedies(types);
  if (!remedies.empty()) out << "\nTo settle most doubts and missing totals:\n\n";
  for (const Remedy& remedy : remedies)
    out << "- " << count_of(remedy.types, "type") << ": " << markdown_text(remedy.action) << '\n';
}

void list_csv(llvm::raw_ostream& out, const Selection& types, const Report& report,
              const counts::Census* census, ListView view) {
  if (view == ListView::modules)
    return modules_csv(out, totals_by_module(types, report, census), census != nullptr);
  const std::vector<CsvColumns> groups = csv_columns(types, report, census);
  Cells header;
  for (const CsvColumns& group : groups) std::ranges::copy(group.titles, std::back_inserter(header));
  write_csv_row(out, header);
  for (const Type* type : types) {
    Cells row;
    for (const CsvColumns& group : groups) std::ranges::move(group.cells(*type), std::back_inserter(row));
    write_csv_row(out, row);
  }
  if (census != nullptr) write_rest_of_heap_csv(out, header, *census);
}

}  // namespace ivarfit::report
