#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/input_options.h"
#include "cli/output.h"
#include "counts/census.h"
#include "project/settings.h"
#include "report/selection.h"

// What `show`, `list`, `advise` and each side of `diff` start from.
namespace ivarfit::cli {

struct AnalysisOptions {
  std::vector<std::string> paths;
  std::vector<std::string> globs;
  std::vector<std::string> ignored;
  std::string counts;
  InputOptions input;
};

/// INPUT..., as every command but `diff` takes them.
void add_inputs(CLI::App& command, AnalysisOptions& options);
/// --type, and all of InputOptions.
void add_analysis_options(CLI::App& command, AnalysisOptions& options);
void add_counts_option(CLI::App& command, AnalysisOptions& options);

CLI::Option* add_ignore_option(CLI::App& command, AnalysisOptions& options);

/// From --counts, or else from the settings. Absent if neither names a file.
std::optional<counts::Counts> read_counts(const AnalysisOptions& options, const Settings& settings);

/// Warns if the counts name none of the report's types.
counts::Census take_census(const counts::Counts& counted, const Report& report);

class Analysis {
 public:
  enum class Counts : bool { ignored, used };

  Analysis(const AnalysisOptions& options, Counts counts, const OutputOptions& output);
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Report& report() const { return report_; }
  [[nodiscard]] const report::Selection& types() const { return types_; }
  /// Null without counts.
  [[nodiscard]] const counts::Census* census() const { return census_ ? &*census_ : nullptr; }

 private:
  Settings settings_;
  Report report_;
  report::Selection types_;
  std::optional<counts::Census> census_;
};

/// The inputs' names, as a page's title.
std::string title_of(const std::vector<std::string>& paths);

}  // namespace ivarfit::cli
