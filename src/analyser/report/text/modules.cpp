#include "report/text/modules.h"

#include <algorithm>

namespace ivarfit::report {
namespace {

std::string largest_name(const ModuleTotals& module) {
  return module.largest != nullptr ? module.largest->name.str() : "";
}

std::vector<Cells> module_rows(std::span<const ModuleTotals> modules, bool with_counts) {
  std::vector<Cells> rows{{"module", "types", "exact", "assumed", "unknown", "bytes", "waste"}};
  if (with_counts) rows.front().insert(rows.front().end(), {"count", "total"});
  rows.front().emplace_back("largest");
  for (const ModuleTotals& module : modules) {
    const Totals& totals = module.totals;
    Cells& row = rows.emplace_back(Cells{module_title(module.name, module.is_test)});
    for (const std::uint64_t count : {module.types(), totals.exact, totals.assumed, totals.unknown})
      row.push_back(std::to_string(count));
    row.push_back(fmt::format("{}{}", totals.estimated != 0 ? "~" : "", module.bytes));
    row.push_back(std::to_string(totals.cost.waste()));
    if (with_counts)
      row.insert(row.end(), {std::to_string(module.live.instances), std::to_string(module.live.bytes)});
    row.push_back(largest_name(module));
  }
  return rows;
}

std::string module_alignment(const std::vector<Cells>& rows) {
  return "l" + std::string(rows.front().size() - 2, 'r') + "l";
}

}  // namespace

void modules_text(Writer& out, std::span<const ModuleTotals> modules, bool with_counts) {
  const std::vector<Cells> cells = module_rows(modules, with_counts);
  std::vector<Row> rows;
  for (const Cells& each : cells) {
    const Style style = rows.empty() ? Style::bold : Style::plain;
    std::ranges::transform(each, std::back_inserter(rows.emplace_back()),
                           [style](const std::string& text) { return Cell{text, style}; });
  }
  out.table(rows, module_alignment(cells));
}

void modules_markdown(llvm::raw_ostream& out, std::span<const ModuleTotals> modules, bool with_counts) {
  const std::vector<Cells> rows = module_rows(modules, with_counts);
  write_markdown_table(out, rows, module_alignment(rows));
}

void modules_csv(llvm::raw_ostream& out, std::span<const ModuleTotals> modules, bool with_counts) {
  Cells header{"module", "test", "largest"};
  for (const auto& [key, figure] : figures_of({}, with_counts)) header.emplace_back(key);
  write_csv_row(out, header);
  for (const ModuleTotals& module : modules) {
    Cells row{module.name.str(), module.is_test ? "true" : "false", largest_name(module)};
    for (const auto& [key, figure] : figures_of(module, with_counts)) row.push_back(std::to_string(figure));
    write_csv_row(out, row);
  }
}

Cells owner_cells(const Owner& owner, const Report& report) {
  const auto used = std::ranges::find(report.builds, std::string_view(owner.target), &UsedTarget::name);
  return {owner.module.str(), owner.target.str(), used == report.builds.end() ? "" : used->configuration,
          owner.is_test ? "true" : "false"};
}

}  // namespace ivarfit::report
