#pragma once

#include <string>
#include <vector>

#include "cli/commands.h"
#include "driver/driver.h"

namespace ivarfit::cli {

/// The path of the running ivarfit.
std::string own_program();

/// Reads files, folders and `-` into one report with its chains resolved, and tells the user of its
/// notes and problems. Throws when nothing could be read.
Report read_inputs(const std::vector<std::string>& paths, const InputOptions& options);

/// For inputs whose notes and problems the user has been told already.
Report read_quietly(const std::vector<std::string>& paths, const InputOptions& options);

inline int exit_status_of(const Report& report) {
  return report.problems.empty() ? exit_success : exit_error;
}

}  // namespace ivarfit::cli
