#pragma once

#include <string>
#include <vector>

#include "cli/commands.h"
#include "model/target.h"
#include "project/input_options.h"

// The options that say how inputs are read, which most commands share.
namespace ivarfit::cli {

/// An option that may be repeated, and takes one value each time.
CLI::Option* add_repeated(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                          const std::string& help);

/// --config and --no-config.
void add_settings_options(CLI::App& command, InputOptions& options);

/// --arch, --platform and --allocator.
void add_target_options(CLI::App& command, InputOptions& options);

/// -I, -D, -U, -x, --include and --sdk.
void add_compiler_options(CLI::App& command, SourceOptions& options);

/// All of the above, and the rest of InputOptions.
void add_input_options(CLI::App& command, InputOptions& options);

/// Warns that no device pairs a 32-bit process with xzone.
void check_allocator(Target target, sizing::Allocator allocator);

}  // namespace ivarfit::cli
