#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/input_options.h"
#include "diff/policy.h"

// A project's .ivarfit.yml.
namespace ivarfit::cli {

struct Settings {
  /// Empty if there is none.
  std::string file;
  InputOptions input;
  std::string counts;
  diff::Policy policy;
};

/// The nearest settings file in or above the folder of `path`.
std::optional<std::string> find_settings_above(const std::string& path);

/// The file that --config names, or else the nearest above the working directory, or else above an input.
/// Its `input` has `flags` laid over it.
Settings settings_for(std::span<const std::string> inputs, const InputOptions& flags);

/// "16" or "10%".
diff::Tolerance parse_tolerance(std::string_view text);

/// GLOB=BYTES.
diff::Budget parse_budget(std::string_view assignment);

}  // namespace ivarfit::cli
