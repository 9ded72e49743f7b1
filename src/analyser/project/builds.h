#pragma once

#include <optional>
#include <set>
#include <string>

#include "project/build_settings.h"
#include "project/command_line.h"
#include "project/compile_commands.h"
#include "project/options.h"

namespace ivarfit {

/// How each file is built: what its build says, under what the user's own options say.
class Builds {
 public:
  /// `files` are the real paths of all that will be asked about. Throws for an option that names nothing.
  Builds(SourceOptions options, Target target, const std::set<std::string>& files);

  /// `language` is what its name or, for a header, its text suggests. `of_project` is what a project file
  /// says, and counts unless the compilation database has the file.
  BuildSettings settings_for(const std::string& file, Language language, const BuildSettings& of_project);

  /// With real paths.
  [[nodiscard]] const SourceOptions& options() const { return options_; }

 private:
  BuildSettings settings_of_build(const std::string& file, Language language, BuildSettings of_project);

  SourceOptions options_;
  Target target_;
  std::optional<CompileCommands> commands_;
  DriverAnswers driver_answers_;
};

}  // namespace ivarfit
