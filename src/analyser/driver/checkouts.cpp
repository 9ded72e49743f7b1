#include "driver/checkouts.h"

#include <algorithm>
#include <filesystem>

#include "project/source_files.h"
#include "support/paths.h"

namespace ivarfit::driver {
namespace {

namespace fs = std::filesystem;

/// For base/Sources and app/Sources, the checkouts are base and app.
void move_to_own_checkout(fs::path own, fs::path other, InputOptions& options) {
  while (own != other && own.filename() == other.filename()) {
    own = own.parent_path();
    other = other.parent_path();
  }
  const auto move = [&](std::string& path) {
    if (path.empty()) return;
    const fs::path real = real_path(path);
    // One checkout may be inside the other.
    if (!lies_in(real, other) || (lies_in(real, own) && lies_in(own, other))) return;
    const fs::path twin = own / real.lexically_relative(other);
    std::error_code ignored;
    if (fs::exists(twin, ignored)) path = twin.lexically_normal();
  };
  std::ranges::for_each(options.source.include_folders, move);
  std::ranges::for_each(options.source.forced_includes, move);
  std::ranges::for_each(options.with, move);
  move(options.source.build_folder);
}

}  // namespace

InputOptions options_for_checkout(const std::string& side, const std::string& other,
                                  const InputOptions& flags, const Settings& settings) {
  InputOptions options = settings.input;
  const auto is_checkout = [](const std::string& path) { return path != "-" && !path.ends_with(".json"); };
  if (!is_checkout(side) || !is_checkout(other)) return options;

  const std::optional<std::string> own_file =
      flags.config.empty() && !flags.no_config ? find_settings_above(side) : std::nullopt;
  if (own_file && *own_file != settings.file) {
    InputOptions naming_it = flags;
    naming_it.config = *own_file;
    const InputOptions own = settings_for({}, naming_it).input;
    options.source = own.source;
    options.with = own.with;
  }
  move_to_own_checkout(real_path(side), real_path(other), options);
  return options;
}

}  // namespace ivarfit::driver
