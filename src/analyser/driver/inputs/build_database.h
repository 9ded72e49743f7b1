#pragma once

#include <optional>
#include <set>
#include <string>

#include "driver/inputs/source_inputs.h"
#include "project/compile_commands.h"

namespace ivarfit::driver {

/// What -p says of the run as a whole. Without -p it says nothing. Each file's own flags are the workers'
/// affair.
class BuildDatabase {
 public:
  BuildDatabase(const std::string& path, const SourceInputs& sources);

  /// With the build's architecture and platform, where the user gave none.
  TargetRequest complete(TargetRequest request) {
    return commands_ ? commands_->complete(request, files_) : request;
  }

  void add_notes(Report& report);

 private:
  std::set<std::string> files_;
  std::optional<CompileCommands> commands_;
};

}  // namespace ivarfit::driver
