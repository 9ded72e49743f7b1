#include "report/text/show.h"

#include <CLI/App.hpp>

#include "cli/analysis.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "report/json/json_writer.h"
#include "report/page/html.h"

namespace ivarfit::cli {
namespace {

struct ShowCall {
  AnalysisOptions analysis;
  report::ShowOptions view;
  OutputOptions output;
};

int run_show(const ShowCall& call) {
  // Only JSON and the page have a place for counts.
  const bool counted = call.output.format == Format::json || call.output.format == Format::html;
  const Analysis analysis(call.analysis, counted ? Analysis::Counts::used : Analysis::Counts::ignored,
                          call.output);
  const Report& report = analysis.report();
  const report::Selection& types = analysis.types();
  write_output(call.output, [&](llvm::raw_ostream& out, report::Writer& text) {
    switch (call.output.format) {
      case Format::json: report::write_json(out, types, report, analysis.census()); break;
      case Format::csv: report::show_csv(out, types, report); break;
      case Format::markdown: report::show_markdown(out, types, report, call.view); break;
      case Format::html:
        report::types_html(out, title_of(call.analysis.paths), types, report,
                           advice::advise(types, report, {.census = analysis.census()}), analysis.census(),
                           false, told());
        break;
      default: report::show_text(text, types, report, call.view);
    }
  });
  return exit_status_of(report);
}

}  // namespace

Command add_show(CLI::App& app) {
  const auto call = std::make_shared<ShowCall>();
  CLI::App* command = app.add_subcommand("show", "Each type's layout, byte by byte");
  add_inputs(*command, call->analysis);
  command->add_flag("--explain", call->view.explain, "Give each step with its arithmetic");
  command->add_flag("--expand", call->view.expand, "Show the members of nested structs and unions");
  add_counts_option(*command, call->analysis);
  add_analysis_options(*command, call->analysis);
  add_output_options(*command, call->output,
                     {Format::text, Format::json, Format::csv, Format::markdown, Format::html});
  command->footer("Example:\n  ivarfit show Sources --type 'Teacher*' --explain");
  return {command, [call] { return run_show(*call); }};
}

}  // namespace ivarfit::cli
