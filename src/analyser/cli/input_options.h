#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.h"
#include "model/target.h"
#include "project/options.h"

// The options that say how inputs are read, which most commands share.
namespace ivarfit::cli {

struct InputOptions {
  TargetRequest target;
  std::optional<sizing::Allocator> allocator;
  std::map<std::string, std::uint64_t, std::less<>> bases;
  /// Read for superclasses only.
  std::vector<std::string> with;
  /// Globs of files and folders that are no part of a folder input.
  std::vector<std::string> excluded;
  SourceOptions source;
  /// 0 means one a core.
  unsigned jobs = 0;
  unsigned timeout_seconds = 60;
  /// Which settings file settings_for() lays these options over.
  std::string config;
  bool no_config = false;
  /// The user has been told the notes and problems of these inputs already.
  bool quiet = false;
};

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

/// Adds one CLASS=BYTES.
void add_base(std::string_view assignment, InputOptions& options);

/// A count of bytes as people type it: 1024, 1,024, 0x400 or 1K.
std::uint64_t parse_bytes(std::string_view text);

}  // namespace ivarfit::cli
