#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/target.h"

// The sizes of UIKit's, AppKit's and Foundation's classes, which no header gives. They are estimates.
namespace ivarfit {

struct SystemClassSize {
  /// The unaligned instance size.
  std::uint64_t size = 0;
  std::uint64_t plus_or_minus = 0;
};

/// Absent for a class that no release in the table has, and on 32-bit targets.
std::optional<SystemClassSize> system_class_size(std::string_view name, Target target,
                                                 std::uint32_t os_version);

}  // namespace ivarfit
