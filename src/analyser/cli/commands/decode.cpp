#include "report/text/decode.h"

#include <llvm/Support/Process.h>

#include <CLI/App.hpp>

#include "cli/input_options.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "project/settings.h"
#include "report/selection.h"
#include "report/words/type_words.h"
#include "support/error.h"
#include "support/files.h"

namespace ivarfit::cli {
namespace {

struct DecodeCall {
  std::vector<std::string> paths;
  std::string type;
  std::string dump_path = "-";
  InputOptions input;
  OutputOptions output;
};

decode::DebuggerDump read_dump(const std::string& path) {
  const bool is_piped = path == "-";
  if (is_piped && llvm::sys::Process::StandardInIsUserInput()) tell("paste the dump, then press Ctrl-D");
  constexpr std::size_t largest = 64 << 20;
  return decode::parse_debugger_dump(read_text(path, largest, "a dump"), is_piped ? "standard input" : path);
}

const Type& type_to_decode(const Report& report, const std::string& name) {
  const report::Selection types = report::select_types(report, {&name, 1});
  if (types.size() > 1) {
    throw Error("--type must name one type, but '{}' matches {}, such as {} ({}) and {} ({})", name,
                types.size(), types[0]->name, report::place_of(*types[0]), types[1]->name,
                report::place_of(*types[1]));
  }
  return *types.front();
}

int run_decode(const DecodeCall& call) {
  if (call.dump_path == "-" && std::ranges::count(call.paths, "-") != 0) {
    throw Error("standard input cannot hold both the source and the dump; use --dump FILE");
  }
  call.output.spare(call.dump_path);
  InputOptions input = load_settings(call.paths, call.input, call.output).input;
  input.wanted_types = {call.type};
  const Report report = read_inputs(call.paths, input, call.output);
  const Type& type = type_to_decode(report, call.type);
  const decode::DebuggerDump dump = read_dump(call.dump_path);
  const bool arch_was_chosen = call.input.target.arch.has_value();
  write_output(call.output, [&](llvm::raw_ostream& /*out*/, report::Writer& text) {
    report::decode_text(text, dump, type, report, arch_was_chosen);
  });
  return exit_status_of(report);
}

}  // namespace

Command add_decode(CLI::App& app) {
  const auto call = std::make_shared<DecodeCall>();
  CLI::App* command = app.add_subcommand("decode", "Name the bytes of a dump from lldb or gdb");
  command->add_option("INPUT", call->paths, "Source or a binary that holds the type")
      ->required()
      ->type_name("");
  command->add_option("--type", call->type, "The class or struct that the dump begins with")
      ->required()
      ->type_name("NAME");
  command
      ->add_option("--dump", call->dump_path, "The output of x/8gx or memory read. Default: standard input")
      ->type_name("FILE");
  add_input_options(*command, call->input);
  add_output_options(*command, call->output, {Format::text});
  command->footer("Example:\n  ivarfit decode Person.m --type Person < dump.txt");
  return {command, [call] { return run_decode(*call); }};
}

}  // namespace ivarfit::cli
