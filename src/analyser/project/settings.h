#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "project/input_options.h"
#include "project/policy.h"

// A project's .ivarfit.yml.
namespace ivarfit {

struct Settings {
  /// Empty if there is none.
  std::string file;
  InputOptions input;
  std::string counts;
  Policy policy;
};

/// The nearest settings file in or above the folder of `path`.
std::optional<std::string> find_settings_above(const std::string& path);

/// The file that --config names, or else the nearest above the working directory, or else above an input.
/// Its `input` has `flags` laid over it.
Settings settings_for(std::span<const std::string> inputs, const InputOptions& flags);

std::string read_settings_text(const std::string& file);

/// Paths are taken from the folder of `file`, which is not opened.
Settings parse_settings(std::string_view text, const std::string& file, const InputOptions& flags);

/// "16" or "10%".
Tolerance parse_tolerance(std::string_view text);

/// GLOB=BYTES.
Budget parse_budget(std::string_view assignment);

}  // namespace ivarfit
