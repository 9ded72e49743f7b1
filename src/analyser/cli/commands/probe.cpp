#include "report/probe.h"

#include <llvm/Support/FileSystem.h>

#include <CLI/App.hpp>

#include "cli/analysis.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "support/files.h"

namespace ivarfit::cli {
namespace {

struct ProbeCall {
  AnalysisOptions analysis;
  OutputOptions output;
};

/// An earlier probe may be replaced, though it is source and may be among the inputs.
bool is_earlier_probe(const std::string& path) {
  return llvm::sys::fs::is_regular_file(path) &&
         read_start(path, report::probe_signature.size()) == report::probe_signature;
}

int run_probe(const ProbeCall& call) {
  const bool replaces_probe = is_earlier_probe(call.output.path);
  if (!replaces_probe && llvm::sys::fs::exists(call.output.path)) check_replaceable(call.output.path);
  const Analysis analysis(call.analysis, Analysis::Counts::ignored,
                          replaces_probe ? OutputOptions() : call.output);
  write_output(call.output, [&](llvm::raw_ostream& out, report::Writer&) {
    report::write_probe(out, analysis.types(), analysis.report());
  });
  return exit_status_of(analysis.report());
}

}  // namespace

Command add_probe(CLI::App& app) {
  const auto call = std::make_shared<ProbeCall>();
  CLI::App* command = app.add_subcommand("probe", "Write a file that makes an app print its real sizes");
  add_inputs(*command, call->analysis);
  add_analysis_options(*command, call->analysis);
  command->add_option("-o,--output", call->output.path, "Write to a file, such as IvarfitProbe.m")
      ->type_name("FILE")
      ->group("Output");
  command->footer("Example:\n  ivarfit probe MyApp -o IvarfitProbe.m");
  return {command, [call] { return run_probe(*call); }};
}

}  // namespace ivarfit::cli
