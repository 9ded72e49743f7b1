#include "cli/analysis.h"

#include <llvm/Support/Path.h>

#include <CLI/App.hpp>
#include <filesystem>

#include "cli/inputs.h"
#include "cli/output.h"
#include "support/error.h"
#include "support/files.h"
#include "support/wording.h"

namespace ivarfit::cli {

void add_inputs(CLI::App& command, AnalysisOptions& options) {
  command.add_option("INPUT", options.paths, "Files, folders, or - for standard input")
      ->required()
      ->type_name("");
}

void add_analysis_options(CLI::App& command, AnalysisOptions& options) {
  add_repeated(command, "--type", options.globs, "Only types whose name matches")->type_name("GLOB");
  add_input_options(command, options.input);
}

void add_counts_option(CLI::App& command, AnalysisOptions& options) {
  command
      .add_option("--counts", options.counts,
                  "Weigh by live instances: the output of `heap`, Instruments or a probe, or a CSV of class "
                  "and count")
      ->type_name("FILE");
}

CLI::Option* add_ignore_option(CLI::App& command, AnalysisOptions& options) {
  return add_repeated(command, "--ignore", options.ignored, "Leave out types whose name matches")
      ->type_name("GLOB");
}

std::optional<counts::Counts> read_counts(const AnalysisOptions& options, const Settings& settings) {
  constexpr std::size_t largest = 64 << 20;
  const std::string& path = options.counts.empty() ? settings.counts : options.counts;
  if (path.empty()) return std::nullopt;
  if (path == "-" && std::ranges::count(options.paths, "-") != 0)
    throw Error("standard input cannot be both an input and the counts");
  return counts::parse_counts(read_text(path, largest, "a file of counts"), path == "-" ? "<stdin>" : path);
}

counts::Census take_census(const counts::Counts& counted, const Report& report) {
  counts::Census census(counted, report);
  if (census.empty()) {
    tell(fmt::format("the counts name no live type of the input; their first row is for '{}'",
                     counted.rows.front().name));
  } else if (!census.strangers().empty()) {
    std::vector<std::string> names;
    for (const counts::CountRow& row : census.strangers())
      names.push_back(fmt::format("{} {}", row.count, row.name));
    tell(fmt::format("counted, but no type of the input: {}", series_of(std::move(names), 4)));
  }
  return census;
}

Analysis::Analysis(const AnalysisOptions& options, Counts counts, const OutputOptions& output)
    : settings_(load_settings(options.paths, options.input, output)) {
  output.spare(options.counts);
  // A fault in the counts should not wait for a whole project to be parsed.
  const auto rows = counts == Counts::used ? read_counts(options, settings_) : std::nullopt;
  if (rows) settings_.input.counted_on = rows->measured_on;
  settings_.input.wanted_types = options.globs;
  report_ = read_inputs(options.paths, settings_.input, output);
  types_ = report::select_types(report_, options.globs);
  if (rows) census_ = take_census(*rows, report_);
}

std::string title_of(const std::vector<std::string>& paths) {
  std::vector<std::string> names;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const std::string full = std::filesystem::absolute(path, ignored).lexically_normal().string();
    names.push_back(path == "-" ? "standard input"
                                : llvm::sys::path::filename(llvm::StringRef(full).rtrim('/')).str());
  }
  return series_of(std::move(names), 3);
}

}  // namespace ivarfit::cli
