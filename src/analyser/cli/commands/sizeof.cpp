#include <CLI/App.hpp>

#include "cli/figures.h"
#include "cli/input_options.h"
#include "cli/inputs.h"
#include "driver/inputs/swift_inputs.h"

namespace ivarfit::cli {
namespace {

struct SizeofCall {
  std::string subject;
  InputOptions input;
  OutputOptions output;
};

int run_sizeof_in_swift(const SizeofCall& call, Target target, const SourceOptions& options) {
  const Type type = driver::measure_swift(call.subject, target, options);
  const std::uint64_t size = type.compiled.instance_size;
  std::vector<std::pair<std::string, std::uint64_t>> figures{
      {"size", size}, {"stride", type.stride()}, {"alignment", type.as_value.alignment}};
  if (!type.doubts.empty()) figures.emplace_back("doubts", type.doubts.size());
  write_figures(call.output, figures, [&](report::Writer& text) {
    text.write(fmt::format("MemoryLayout<{}>.size {}", type.name, size), report::Style::bold);
    text.line(fmt::format(" · stride {} · alignment {} · {}", type.stride(), type.as_value.alignment,
                          target.description()));
    for (const Doubt& doubt : type.doubts) text.line(fmt::format("assumed: {}", doubt.reason));
  });
  return exit_success;
}

int run_sizeof(const SizeofCall& call) {
  const InputOptions input = load_settings({}, call.input, call.output).input;
  const Target target = input.target.with_defaults();
  if (driver::is_swift_text(call.subject, input.source.language))
    return run_sizeof_in_swift(call, target, input.source);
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
                   "Read as Objective-C, unless it is plainly Swift or C++, or -x says otherwise")
      ->required()
      ->type_name("");
  add_settings_options(*command, call->input);
  add_target_options(*command, call->input);
  add_compiler_options(*command, call->input.source);
  add_output_options(*command, call->output, {Format::text, Format::json, Format::csv, Format::markdown});
  command->footer(
      "Example:\n  ivarfit sizeof 'struct { char c; CGRect r; }' --arch arm64_32\n  ivarfit sizeof -x swift "
      "'Int?'");
  return {command, [call] { return run_sizeof(*call); }};
}

}  // namespace ivarfit::cli
