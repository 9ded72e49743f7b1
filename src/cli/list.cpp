#include "report/list.h"

#include <CLI/App.hpp>

#include "cli/inputs.h"
#include "cli/output.h"
#include "layout/error.h"
#include "report/json_writer.h"

namespace ivarfit::cli {
namespace {

struct ListCall {
  std::vector<std::string> paths;
  std::vector<std::string> globs;
  report::SortKey sort = report::SortKey::size;
  InputOptions input;
  OutputOptions output;
};

report::SortKey parse_sort_key(const std::string& name) {
  if (name == "size") return report::SortKey::size;
  if (name == "waste") return report::SortKey::waste;
  if (name == "name") return report::SortKey::name;
  throw Error("cannot sort by '{}'; choose from size, waste, name", name);
}

int run_list(const ListCall& call) {
  const Report report = read_inputs(call.paths, call.input);
  report::Selection types = report::select_types(report, call.globs);
  report::sort_types(types, call.sort, report);
  write_output(call.output, [&](llvm::raw_ostream& out, report::Writer& text) {
    switch (call.output.format) {
      case Format::json: report::write_json(out, types, report); break;
      case Format::csv: report::list_csv(out, types, report); break;
      case Format::markdown: report::list_markdown(out, types, report); break;
      default: report::list_text(text, types, report);
    }
  });
  return exit_status_of(report);
}

}  // namespace

Command add_list(CLI::App& app) {
  const auto call = std::make_shared<ListCall>();
  CLI::App* command = app.add_subcommand("list", "One row a type, and totals");
  command->add_option("INPUT", call->paths, "Files, folders, or - for standard input")
      ->required()
      ->type_name("");
  command->add_option("--type", call->globs, "Only types whose name matches")
      ->allow_extra_args(false)
      ->type_name("GLOB");
  command
      ->add_option_function<std::string>(
          "--sort", [call](const std::string& name) { call->sort = parse_sort_key(name); },
          "size (default), waste or name")
      ->type_name("KEY");
  add_input_options(*command, call->input);
  add_output_options(*command, call->output, {Format::text, Format::json, Format::csv, Format::markdown});
  command->footer("Example:\n  ivarfit list Sources --sort waste --base UIView=480");
  return {command, [call] { return run_list(*call); }};
}

}  // namespace ivarfit::cli
