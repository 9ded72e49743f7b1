#include "report/show.h"

#include <CLI/App.hpp>

#include "cli/inputs.h"
#include "cli/output.h"
#include "report/json_writer.h"

namespace ivarfit::cli {
namespace {

struct ShowCall {
  std::vector<std::string> paths;
  std::vector<std::string> globs;
  report::ShowOptions view;
  InputOptions input;
  OutputOptions output;
};

int run_show(const ShowCall& call) {
  const Report report = read_inputs(call.paths, call.input);
  const report::Selection types = report::select_types(report, call.globs);
  write_output(call.output, [&](llvm::raw_ostream& out, report::Writer& text) {
    switch (call.output.format) {
      case Format::json: report::write_json(out, types, report); break;
      case Format::csv: report::show_csv(out, types, report); break;
      case Format::markdown: report::show_markdown(out, types, report, call.view); break;
      default: report::show_text(text, types, report, call.view);
    }
  });
  return exit_status_of(report);
}

}  // namespace

Command add_show(CLI::App& app) {
  const auto call = std::make_shared<ShowCall>();
  CLI::App* command = app.add_subcommand("show", "Each type's layout, byte by byte");
  command->add_option("INPUT", call->paths, "Files, folders, or - for standard input")
      ->required()
      ->type_name("");
  command->add_option("--type", call->globs, "Only types whose name matches")
      ->allow_extra_args(false)
      ->type_name("GLOB");
  command->add_flag("--explain", call->view.explain, "Give each step with its arithmetic");
  command->add_flag("--expand", call->view.expand, "Show the members of nested structs and unions");
  add_input_options(*command, call->input);
  add_output_options(*command, call->output, {Format::text, Format::json, Format::csv, Format::markdown});
  command->footer("Example:\n  ivarfit show Sources --type 'Teacher*' --explain");
  return {command, [call] { return run_show(*call); }};
}

}  // namespace ivarfit::cli
