#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "driver/driver.h"
#include "support/helpers.h"

namespace ivarfit::test {

using Files = std::vector<std::pair<std::string, std::string>>;

/// Writes the files, and reads the folder `input` of them.
inline Report read_files(const Files& files, const InputOptions& options = {}, std::string_view input = {}) {
  const Scratch scratch;
  for (const auto& [name, text] : files) scratch.write(name, text);
  InputOptions placed = options;
  for (std::string& library : placed.with) library = scratch.path(library);
  return driver::read_inputs({scratch.path(input)}, placed, {ivarfit_program()});
}

inline Report read_swift(std::string text, const InputOptions& options = {}) {
  return read_files({{"File.swift", std::move(text)}}, options);
}

/// The listed type of this name, in whichever module.
inline const Type& swift_type(const Report& report, std::string_view name) {
  const auto found = std::ranges::find_if(report.types, [&](const Type& type) {
    return type.listed && (type.name == name || type.name.ends_with(fmt::format(".{}", name)));
  });
  if (found == report.types.end()) throw std::runtime_error(fmt::format("{} is not listed", name));
  return *found;
}

/// "24 exact", "8 over UIView assumed" or "unknown".
inline std::string verdict_on(const Report& report, std::string_view name) {
  const Type& type = swift_type(report, name);
  if (type.certainty() == Certainty::unknown) return "unknown";
  const std::string base =
      type.resolved.unknown_base.empty() ? "" : fmt::format(" over {}", type.resolved.unknown_base);
  return fmt::format("{}{} {}", type.resolved.known_size(), base, name_of(type.certainty()));
}

}  // namespace ivarfit::test
