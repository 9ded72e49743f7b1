#include "cli/figures.h"

#include <fmt/ranges.h>

#include "report/tables/tables.h"

namespace ivarfit::cli {

void write_figures(const OutputOptions& options,
                   const std::vector<std::pair<std::string, std::uint64_t>>& figures,
                   llvm::function_ref<void(report::Writer&)> write_text) {
  report::Cells names;
  report::Cells values;
  report::Cells members;
  for (const auto& [name, value] : figures) {
    names.push_back(name);
    values.push_back(std::to_string(value));
    members.push_back(fmt::format("\"{}\": {}", name, value));
  }
  write_output(options, [&](llvm::raw_ostream& out, report::Writer& text) {
    switch (options.format) {
      case Format::json: out << fmt::format("{{{}}}\n", fmt::join(members, ", ")); break;
      case Format::csv:
        report::write_csv_row(out, names);
        report::write_csv_row(out, values);
        break;
      case Format::markdown:
        report::write_markdown_table(out, {names, values}, std::string(names.size(), 'r'));
        break;
      default: write_text(text);
    }
  });
}

}  // namespace ivarfit::cli
