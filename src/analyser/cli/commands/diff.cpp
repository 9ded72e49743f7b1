#include "report/text/diff.h"

#include <llvm/ADT/STLExtras.h>

#include <CLI/App.hpp>
#include <algorithm>

#include "cli/analysis.h"
#include "cli/diff_sides.h"
#include "cli/help/outline.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "report/page/html.h"
#include "support/error.h"

namespace ivarfit::cli {
namespace {

struct DiffCall {
  std::string old_word;
  std::string new_word;
  std::vector<std::string> more_words;
  std::vector<std::string> after_dashes;
  AnalysisOptions analysis;
  std::vector<std::string> budgets;
  std::vector<std::string> live_budgets;
  std::optional<Tolerance> tolerance;
  std::optional<FailOn> fail_on;
  OutputOptions output;
};

Policy policy_of(const DiffCall& call, const Settings& settings) {
  Policy policy = settings.policy;
  for (const std::string& pattern : call.analysis.ignored) policy.ignored.emplace_back(pattern);
  for (const std::string& assignment : call.budgets) {
    const Budget budget = parse_budget(assignment);
    policy.budgets.insert(policy.budgets.begin(), budget);
  }
  for (const std::string& assignment : call.live_budgets)
    policy.live_budgets.insert(policy.live_budgets.begin(), parse_budget(assignment));
  if (!policy.live_budgets.empty() && call.analysis.counts.empty() && settings.counts.empty())
    throw Error("a budget on live bytes needs counts; pass --counts, or set `counts` in the settings");
  policy.fail_on = call.fail_on.value_or(policy.fail_on);
  policy.tolerance = call.tolerance.value_or(policy.tolerance);
  return policy;
}

/// A glob need only match on one side, since a type may have been added or removed.
std::pair<report::Selection, report::Selection> select_both(const Report& before, const Report& after,
                                                            const std::vector<std::string>& globs) {
  std::vector<std::string> in_old;
  std::vector<std::string> in_new;
  for (const std::string& glob : globs) {
    if (report::matches_any(before, glob)) in_old.push_back(glob);
    if (in_old.empty() || in_old.back() != glob || report::matches_any(after, glob)) in_new.push_back(glob);
  }
  const auto select = [&globs](const Report& report, const std::vector<std::string>& own) {
    return own.empty() && !globs.empty() ? report::Selection{} : report::select_types(report, own);
  };
  return {select(before, in_old), select(after, in_new)};
}

void warn_of_idle_budgets(const Policy& policy, const Report& report) {
  for (const Budget& budget : llvm::concat<const Budget>(policy.budgets, policy.live_budgets)) {
    if (std::ranges::none_of(report.types,
                             [&budget](const Type& type) { return budget.pattern.matches(type); }))
      tell(fmt::format("the budget for '{}' matches no type", budget.pattern.text()));
  }
}

int run_diff(DiffCall& call) {
  std::vector<std::string> words{call.old_word, call.new_word};
  words.insert(words.end(), call.more_words.begin(), call.more_words.end());
  std::erase(words, "");
  const DiffSides sides(std::move(words), call.after_dashes);
  call.analysis.paths = sides.paths();
  Settings settings = load_settings(call.analysis.paths, call.analysis.input, call.output);
  call.output.spare(call.analysis.counts);
  const Policy policy = policy_of(call, settings);
  const auto rows = read_counts(call.analysis, settings);
  if (rows) settings.input.counted_on = rows->measured_on;
  settings.input.wanted_types = call.analysis.globs;
  const auto [before, after] = sides.read(call.analysis.input, settings, call.output);
  const auto [old_types, new_types] = select_both(before, after, call.analysis.globs);
  const auto old_census = rows ? std::optional(counts::Census(*rows, before)) : std::nullopt;
  const auto new_census = rows ? std::optional(take_census(*rows, after)) : std::nullopt;

  const diff::Diff diff = diff::compare({&before, old_types, rows ? &*old_census : nullptr},
                                        {&after, new_types, rows ? &*new_census : nullptr}, policy);
  warn_of_idle_budgets(policy, after);
  write_output(call.output, [&](llvm::raw_ostream& out, report::Writer& text) {
    switch (call.output.format) {
      case Format::json: report::diff_json(out, diff); break;
      case Format::csv: report::diff_csv(out, diff); break;
      case Format::markdown: report::diff_markdown(out, diff); break;
      case Format::html:
        report::diff_html(out, sides.before().title, sides.after().title, diff, told());
        break;
      case Format::xcode: report::write_xcode(out, report::diff_findings(diff)); break;
      case Format::sarif:
        report::write_sarif(out, report::diff_findings(diff), IVARFIT_VERSION, diff.problems());
        break;
      case Format::text: report::diff_text(text, diff); break;
    }
  });
  return std::max(
      {exit_status_of(before), exit_status_of(after), diff.failures() == 0 ? exit_success : exit_finding});
}

}  // namespace

Command add_diff(CLI::App& app) {
  const auto call = std::make_shared<DiffCall>();
  CLI::App* command =
      app.add_subcommand("diff", "What grew between two versions, and why; exit 1 if anything did");
  command
      ->add_option("OLD", call->old_word,
                   "A git revision, any input, or a report saved with `list --format json`")
      ->type_name("");
  command->add_option("NEW", call->new_word, "The same. After a revision, the default is the working tree")
      ->type_name("");
  command
      ->add_option("PATH", call->more_words, "With revisions, read only these (default: the working folder)")
      ->type_name("");
  add_counts_option(*command, call->analysis);
  add_ignore_option(*command, call->analysis)->group("Gate");
  add_repeated(*command, "--budget", call->budgets,
               "These types may grow to this malloc_size, and never pass it")
      ->type_name("GLOB=BYTES")
      ->group("Gate");
  add_repeated(*command, "--live-budget", call->live_budgets,
               "With counts, all instances of such a type may take this much")
      ->type_name("GLOB=BYTES")
      ->group("Gate");
  with_choices(command->add_option_function<std::string>(
                   "--fail-on", [call](const std::string& name) { call->fail_on = parse_fail_on(name); },
                   "What makes it exit 1: growth (default), budget or never"),
               "growth budget never")
      ->type_name("WHAT")
      ->group("Gate");
  command
      ->add_option_function<std::string>(
          "--tolerance", [call](const std::string& amount) { call->tolerance = parse_tolerance(amount); },
          "Let each type grow this much, such as 16 or 10%")
      ->type_name("AMOUNT")
      ->group("Gate");
  add_analysis_options(*command, call->analysis);
  add_output_options(*command, call->output,
                     {Format::text, Format::json, Format::csv, Format::markdown, Format::html, Format::xcode,
                      Format::sarif});
  command->footer(
      "Examples:\n  ivarfit diff main\n  ivarfit diff v1.0 v2.0 -- Sources\n  ivarfit list Sources --format "
      "json -o baseline.json\n  ivarfit diff baseline.json "
      "Sources");
  return {.parser = command, .run = [call] { return run_diff(*call); }, .after_dashes = &call->after_dashes};
}

}  // namespace ivarfit::cli
