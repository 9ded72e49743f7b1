#include "report/text/list.h"

#include <CLI/CLI.hpp>
#include <CLI/Validators.hpp>

#include "cli/analysis.h"
#include "cli/help/outline.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "report/json/json_writer.h"
#include "report/page/html.h"
#include "support/error.h"

namespace ivarfit::cli {
namespace {

struct ListCall {
  AnalysisOptions analysis;
  std::optional<report::SortKey> sort;
  std::string group_by;
  OutputOptions output;
};

report::SortKey parse_sort_key(const std::string& name) {
  if (name == "size") return report::SortKey::size;
  if (name == "waste") return report::SortKey::waste;
  if (name == "name") return report::SortKey::name;
  if (name == "total") return report::SortKey::total;
  if (name == "count") return report::SortKey::count;
  throw Error("cannot sort by '{}'; choose from size, waste, name, total, count", name);
}

int run_list(const ListCall& call) {
  const Analysis analysis(call.analysis, Analysis::Counts::used, call.output);
  const Report& report = analysis.report();
  const counts::Census* census = analysis.census();
  const report::SortKey key =
      call.sort.value_or(census != nullptr ? report::SortKey::total : report::SortKey::size);
  report::Selection types = analysis.types();
  const bool for_scripts = call.output.format == Format::json || call.output.format == Format::csv;
  report::sort_types(types, key, report, census,
                     for_scripts ? report::Estimated::last : report::Estimated::by_estimate);
  const bool by_module = !call.group_by.empty();
  const report::ListView view = by_module   ? report::ListView::modules
                                : call.sort ? report::ListView::types
                                            : report::ListView::overview;
  write_output(call.output, [&](llvm::raw_ostream& out, report::Writer& text) {
    switch (call.output.format) {
      case Format::json: report::write_json(out, types, report, census, by_module); break;
      case Format::csv: report::list_csv(out, types, report, census, view); break;
      case Format::markdown: report::list_markdown(out, types, report, census, view); break;
      case Format::html:
        report::types_html(out, title_of(call.analysis.paths), types, report,
                           advice::advise(types, report, {.census = census}), census, by_module, told());
        break;
      default: report::list_text(text, types, report, census, view);
    }
  });
  return exit_status_of(report);
}

}  // namespace

Command add_list(CLI::App& app) {
  const auto call = std::make_shared<ListCall>();
  CLI::App* command = app.add_subcommand("list", "One row a type, and totals");
  add_inputs(*command, call->analysis);
  with_choices(command->add_option_function<std::string>(
                   "--sort", [call](const std::string& name) { call->sort = parse_sort_key(name); },
                   "size (default), waste or name; with --counts, also total (default) or count"),
               "size waste name total count")
      ->type_name("KEY");
  with_choices(command->add_option("--group-by", call->group_by,
                                   "module: one row for each framework, target or package"),
               "module")
      ->type_name("WHAT")
      ->check(CLI::IsMember({"module"}));
  add_counts_option(*command, call->analysis);
  add_analysis_options(*command, call->analysis);
  add_output_options(*command, call->output,
                     {Format::text, Format::json, Format::csv, Format::markdown, Format::html});
  command->footer("Example:\n  ivarfit list Sources --sort waste --base UIView=480");
  return {command, [call] { return run_list(*call); }};
}

}  // namespace ivarfit::cli
