#pragma once

#include <string>
#include <vector>

#include "cli/commands.h"
#include "cli/output.h"
#include "driver/driver.h"
#include "project/settings.h"

namespace ivarfit::cli {

/// The path of the running ivarfit.
std::string own_program();

/// As settings_for(), but throws if `output` would replace an input, or a file that the options name.
Settings load_settings(const std::vector<std::string>& paths, const InputOptions& flags,
                       const OutputOptions& output);

/// One that talks to the user, and keeps `output` from replacing what is read.
driver::Host host_for(const OutputOptions& output);

/// Tells the user of its notes and problems. Throws the last problem if nothing could be read.
void tell_remarks(const Report& report);

/// Reads files, folders and `-` into one report with its chains resolved, and tells the user of its
/// notes and problems. Throws when nothing could be read.
Report read_inputs(const std::vector<std::string>& paths, const InputOptions& options,
                   const OutputOptions& output);

/// For inputs whose notes and problems the user has been told already.
Report read_quietly(const std::vector<std::string>& paths, const InputOptions& options);

inline int exit_status_of(const Report& report) {
  return report.problems.empty() ? exit_success : exit_error;
}

}  // namespace ivarfit::cli
