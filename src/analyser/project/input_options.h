#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/os_version.h"
#include "project/build_choice.h"
#include "project/options.h"

// How inputs are read, as flags and the settings file say.
namespace ivarfit {

struct InputOptions {
  TargetRequest target;
  std::optional<sizing::Allocator> allocator;
  std::optional<OsVersion> os_version;
  /// What the header of a heap report says.
  std::optional<MeasuredOn> counted_on;
  std::map<std::string, std::uint64_t, std::less<>> bases;
  /// Read for superclasses only.
  std::vector<std::string> with;
  /// Globs of files and folders that are no part of a folder input.
  std::vector<std::string> excluded;
  /// From --type. One such as `Box<Int>` asks for a type that no input spells out.
  std::vector<std::string> wanted_types;
  SourceOptions source;
  BuildChoice build;
  /// 0 means one a core.
  unsigned jobs = 0;
  unsigned timeout_seconds = 60;
  /// Which settings file settings_for() lays these options over.
  std::string config;
  bool no_config = false;
  bool no_cache = false;
};

/// Adds one CLASS=BYTES.
void add_base(std::string_view assignment, InputOptions& options);

/// A count of bytes as people type it: 1024, 1,024, 0x400 or 1K.
std::uint64_t parse_bytes(std::string_view text);

}  // namespace ivarfit
