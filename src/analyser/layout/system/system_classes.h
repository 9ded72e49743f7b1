#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/target.h"
#include "support/atom.h"

// The sizes of UIKit's, AppKit's and Foundation's classes, which no header gives. They are estimates.
namespace ivarfit {

struct SystemClassSize {
  /// The unaligned instance size.
  std::uint64_t size = 0;
  std::uint64_t plus_or_minus = 0;
  /// Whose class it is: "iOS 26".
  Atom release;
};

/// Absent for a class that no release in the table has, and on 32-bit targets. A project may have
/// targets for both iOS and macOS, so a class that only the other system has gets that one's figures.
std::optional<SystemClassSize> system_class_size(std::string_view name, Target target,
                                                 std::uint32_t os_version);

}  // namespace ivarfit
