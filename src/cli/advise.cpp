#include <CLI/App.hpp>

#include "cli/analysis.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "report/advice.h"

namespace ivarfit::cli {
namespace {

struct AdviseCall {
  AnalysisOptions analysis;
  std::vector<std::string> ignored;
  bool all = false;
  bool strict = false;
  OutputOptions output;
};

int run_advise(const AdviseCall& call) {
  const Analysis analysis(call.analysis, Analysis::Counts::used);
  const Report& report = analysis.report();
  // A type that is asked for by name is not ignored.
  advice::Policy policy = call.analysis.globs.empty() ? analysis.settings().policy : advice::Policy{};
  for (const std::string& pattern : call.ignored) policy.ignored.emplace_back(pattern);
  report::Selection types = analysis.types();
  std::erase_if(types, [&policy](const Type* type) { return policy.ignores(*type); });

  const advice::AdviceOptions options{.all = call.all, .census = analysis.census()};
  const advice::Advice advice = advice::advise(types, report, options);
  const report::AdviceView view{advice, report, options};
  write_output(call.output, [&](llvm::raw_ostream& out, report::Writer& text) {
    switch (call.output.format) {
      case Format::json: report::advice_json(out, view); break;
      case Format::csv: report::advice_csv(out, view); break;
      case Format::markdown: report::advice_markdown(out, view); break;
      case Format::xcode: report::write_xcode(out, report::advice_findings(view)); break;
      case Format::sarif: report::write_sarif(out, report::advice_findings(view), IVARFIT_VERSION); break;
      default: report::advice_text(text, view);
    }
  });
  return std::max(exit_status_of(report), call.strict && !advice.types.empty() ? exit_finding : exit_success);
}

}  // namespace

Command add_advise(CLI::App& app) {
  const auto call = std::make_shared<AdviseCall>();
  CLI::App* command = app.add_subcommand("advise", "Changes that drop a type into a smaller bucket");
  add_inputs(*command, call->analysis);
  command->add_flag("--all", call->all, "Also changes that save bytes without dropping a bucket");
  command->add_flag("--strict", call->strict, "Exit 1 if there is any advice");
  command->add_option("--ignore", call->ignored, "Leave out types whose name matches")
      ->allow_extra_args(false)
      ->type_name("GLOB");
  add_counts_option(*command, call->analysis);
  add_analysis_options(*command, call->analysis);
  add_output_options(
      *command, call->output,
      {Format::text, Format::json, Format::csv, Format::markdown, Format::xcode, Format::sarif});
  command->footer("Example:\n  ivarfit advise Sources --counts heap.txt");
  return {command, [call] { return run_advise(*call); }};
}

}  // namespace ivarfit::cli
