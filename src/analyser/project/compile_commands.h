#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/diagnostic.h"
#include "project/build_settings.h"
#include "project/command_line.h"
#include "project/command_target.h"
#include "project/compile_database.h"

namespace ivarfit {

/// What a build's compile_commands.json says of the files that are being read.
class CompileCommands {
 public:
  /// `path` is the file or its folder. `files` are real paths.
  CompileCommands(const std::string& path, const std::set<std::string>& files);

  /// A header has no entry, and takes that of the source file nearest to it. `language` overrules the
  /// command's.
  std::optional<BuildSettings> settings_for(const std::string& file, Target target,
                                            std::optional<Language> language);

  /// Fills what `request` leaves out with what most of `files` are built for.
  TargetRequest complete(TargetRequest request, const std::set<std::string>& files);

  /// What the report should say of files with no entry, and of commands for another target or a missing SDK.
  std::vector<Remark> notes_on(const std::set<std::string>& files, Target target);

 private:
  /// A command as it would be run here: without the compiler, and with its response files read.
  struct Invocation {
    std::string folder;
    std::vector<std::string> flags;
    const CommandTarget* target = nullptr;

    [[nodiscard]] std::string sdk() const;
  };

  Invocation invocation_of(const CompileCommand& command);
  /// The one that comes closest to `target`.
  std::optional<Invocation> invocation_for(const std::string& file, Target target);
  [[nodiscard]] std::string source_nearest_to(const std::string& header) const;

  CompileDatabase database_;
  std::map<std::vector<std::string>, CommandTarget> targets_;
  DriverAnswers driver_answers_;
};

}  // namespace ivarfit
