#include <CLI/App.hpp>
#include <algorithm>

#include "cli/figures.h"
#include "cli/input_options.h"
#include "cli/inputs.h"
#include "driver/system_choice.h"
#include "report/text/explain.h"
#include "support/error.h"
#include "support/wording.h"

namespace ivarfit::cli {
namespace {

struct MallocSizeCall {
  std::string bytes;
  InputOptions input;
  OutputOptions output;
};

int run_malloc_size(const MallocSizeCall& call) {
  const std::uint64_t request = parse_bytes(call.bytes);
  const InputOptions input = load_settings({}, call.input, call.output).input;
  const Target target = input.target.with_defaults();
  Report system{.target = target};
  driver::choose_system(input, system);
  std::ranges::for_each(system.notes, tell, &Remark::text);
  const sizing::SizeRule rule = system.size_rule();
  const sizing::SizeRule xzone = target.size_rule(sizing::Allocator::xzone);
  const std::uint64_t size = sizing::good_size(request, rule);
  if (target.word_size() == 4 && size > UINT32_MAX)
    throw Error("{} bytes is more than a 32-bit process can address", request);

  check_allocator(target, rule.allocator);
  write_figures(call.output, {{"request", request}, {"malloc_size", size}}, [&](report::Writer& text) {
    text.write(fmt::format("malloc_size {}", size), report::Style::bold);
    text.line(fmt::format(" for a request of {} · {} · {}", request, target.description(),
                          name_of(rule.allocator)));
    text.line("  " + report::explain_bucket(request, rule));
    const std::uint64_t previous = sizing::previous_bucket(request, rule);
    text.line(fmt::format("  {} of slack; requests from {} to {} get this bucket", bytes(size - request),
                          previous == 0 ? 0 : previous + 1, size));
    if (target.word_size() == 8 && sizing::good_size(request, xzone) != size) {
      text.line("  on iOS 18.4+ and macOS 26, " + report::explain_bucket(request, xzone));
    }
  });
  return exit_success;
}

}  // namespace

Command add_malloc_size(CLI::App& app) {
  const auto call = std::make_shared<MallocSizeCall>();
  CLI::App* command =
      app.add_subcommand("malloc-size", "The bucket that a request gets, with the arithmetic");
  command->add_option("BYTES", call->bytes, "The request, such as 40, 0x28 or 16K")
      ->required()
      ->type_name("");
  add_settings_options(*command, call->input);
  add_target_options(*command, call->input);
  add_output_options(*command, call->output, {Format::text, Format::json, Format::csv, Format::markdown});
  command->footer("Example:\n  ivarfit malloc-size 136 --allocator xzone");
  return {command, [call] { return run_malloc_size(*call); }};
}

}  // namespace ivarfit::cli
