#include <CLI/App.hpp>

#include "cli/figures.h"
#include "cli/input_options.h"
#include "cli/inputs.h"

namespace ivarfit::cli {
namespace {

struct SizeofCall {
  std::string subject;
  InputOptions input;
  OutputOptions output;
};

int run_sizeof(const SizeofCall& call) {
  const InputOptions input = load_settings({}, call.input, call.output).input;
  const Target target = input.target.with_defaults();
  const source::Measure result = driver::measure(call.subject, target, input.source, {own_program()});
  write_figures(call.output, {{"size", result.size}, {"alignment", result.alignment}},
                [&](report::Writer& text) {
                  text.write(fmt::format("sizeof({}) {}", call.subject, result.size), report::Style::bold);
                  text.line(fmt::format(" · alignment {} · {}", result.alignment, target.description()));
                });
  return exit_success;
}

}  // namespace

Command add_sizeof(CLI::App& app) {
  const auto call = std::make_shared<SizeofCall>();
  CLI::App* command = app.add_subcommand("sizeof", "The size and alignment of a type or an expression");
  command
      ->add_option("SUBJECT", call->subject,
                   "Read as Objective-C, unless it is plainly C++ or -x says otherwise")
      ->required()
      ->type_name("");
  add_settings_options(*command, call->input);
  add_target_options(*command, call->input);
  add_compiler_options(*command, call->input.source);
  add_output_options(*command, call->output, {Format::text, Format::json, Format::csv, Format::markdown});
  command->footer("Example:\n  ivarfit sizeof 'struct { char c; CGRect r; }' --arch arm64_32");
  return {command, [call] { return run_sizeof(*call); }};
}

}  // namespace ivarfit::cli
