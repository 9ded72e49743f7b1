#include <CLI/App.hpp>
#include <algorithm>
#include <filesystem>

#include "cli/analysis.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "driver/uses.h"
#include "fix/fixer.h"
#include "fix/patch.h"
#include "project/source_files.h"
#include "report/text/advice.h"
#include "report/text/fixes.h"
#include "support/error.h"

namespace ivarfit::cli {
namespace {

struct AdviseCall {
  AnalysisOptions analysis;
  bool all = false;
  bool strict = false;
  bool patch = false;
  bool fix = false;
  OutputOptions output;
};

void check_fix_call(const AdviseCall& call) {
  const std::string_view flag = call.fix ? "--fix" : "--patch";
  if (call.output.format != Format::text && (call.patch || call.output.format != Format::json))
    throw Error("{} {}", flag,
                call.patch ? "prints a unified diff, and has no other format" : "reports as text or json");
  for (const std::string& path : call.analysis.paths) {
    std::error_code ignored;
    if (path == "-" || std::filesystem::is_other(path, ignored))
      throw Error("{} needs files, not standard input or a pipe", flag);
    if (path.ends_with(".json")) throw Error("{} needs source, and {} is a saved report", flag, path);
  }
}

int run_fix(const AdviseCall& call, const Analysis& analysis, const report::Selection& types) {
  if (!analysis.report().problems.empty())
    throw Error("no file was changed, since an input that could not be read may hold a subclass");
  const auto read_again = [&](EditedFiles texts) {
    InputOptions options = analysis.settings().input;
    options.source.edited_files = std::move(texts);
    return read_quietly(call.analysis.paths, options);
  };
  const auto find_uses = [&](const std::vector<std::string>& files, const std::vector<fix::Subject>& subjects,
                             const EditedFiles& texts) {
    InputOptions options = analysis.settings().input;
    options.source.edited_files = texts;
    return driver::find_uses(files, subjects, call.analysis.paths, options, analysis.report().target,
                             {.program = own_program(), .progress = Progress()});
  };
  const fix::Fixer fixer(analysis.report(), types,
                         {call.analysis.paths, call.analysis.globs, call.all, read_again, find_uses});
  const report::Selection before = report::select_types(analysis.report());
  const report::Selection after = report::select_types(fixer.result());
  const diff::Diff diff = diff::compare({&analysis.report(), before}, {&fixer.result(), after}, {});
  const advice::Advice left = advice::advise(fixer.types(), fixer.result(), {.all = call.all});
  const auto needs_hands = [](const advice::Alternatives& alternatives) {
    return !alternatives.back().reorders_only;
  };
  report::FixView view{diff,
                       fixer.declined(),
                       {},
                       static_cast<std::size_t>(std::ranges::count_if(left.types, needs_hands)),
                       call.fix};
  for (const auto& [path, edit] : fixer.edits()) view.files.push_back(display_path(path));

  write_output(call.output, [&](llvm::raw_ostream& out, report::Writer& text) {
    if (call.patch) {
      for (const auto& [path, edit] : fixer.edits())
        fix::write_patch(out, display_path(path), edit.before, edit.after);
      return;
    }
    // Only now that the report has somewhere to go.
    fix::replace_files(fixer.edits());
    call.output.format == Format::json ? report::fixes_json(out, view) : report::fixes_text(text, view);
  });
  if (call.patch) {
    report::Writer messages(llvm::errs(), false);
    report::fixes_text(messages, view);
  }
  const bool has_advice = !left.types.empty() || (call.patch && !fixer.edits().empty());
  return call.strict && has_advice ? exit_finding : exit_success;
}

int run_advise(const AdviseCall& call) {
  if (call.patch || call.fix) check_fix_call(call);
  const Analysis analysis(call.analysis, Analysis::Counts::used, call.output);
  const Report& report = analysis.report();
  // A type that is asked for by name is not ignored.
  Policy policy = call.analysis.globs.empty() ? analysis.settings().policy : Policy{};
  for (const std::string& pattern : call.analysis.ignored) policy.ignored.emplace_back(pattern);
  report::Selection types = analysis.types();
  std::erase_if(types, [&policy](const Type* type) { return policy.ignores(*type); });

  if (call.patch || call.fix) return run_fix(call, analysis, types);

  const advice::AdviceOptions options{.all = call.all, .census = analysis.census()};
  const advice::Advice advice = advice::advise(types, report, options);
  const report::AdviceView view{advice, report, options, fix::count_worth_trying(advice)};
  write_output(call.output, [&](llvm::raw_ostream& out, report::Writer& text) {
    switch (call.output.format) {
      case Format::json: report::advice_json(out, view); break;
      case Format::csv: report::advice_csv(out, view); break;
      case Format::markdown: report::advice_markdown(out, view); break;
      case Format::xcode: report::write_xcode(out, report::advice_findings(view)); break;
      case Format::sarif:
        report::write_sarif(out, report::advice_findings(view), IVARFIT_VERSION, analysis.report().problems);
        break;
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
  CLI::Option* patch =
      command->add_flag("--patch", call->patch, "Print the safe reorderings as a unified diff");
  command->add_flag("--fix", call->fix, "Make them; a struct only if --type names it")->excludes(patch);
  command->add_flag("--strict", call->strict, "Exit 1 if there is any advice");
  add_ignore_option(*command, call->analysis);
  add_counts_option(*command, call->analysis);
  add_analysis_options(*command, call->analysis);
  add_output_options(
      *command, call->output,
      {Format::text, Format::json, Format::csv, Format::markdown, Format::xcode, Format::sarif});
  command->footer(
      "Examples:\n  ivarfit advise Sources --counts heap.txt\n  ivarfit advise Sources --patch | git apply");
  return {command, [call] { return run_advise(*call); }};
}

}  // namespace ivarfit::cli
