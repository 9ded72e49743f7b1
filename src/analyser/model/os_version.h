#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/target.h"

namespace ivarfit {

struct OsVersion {
  std::uint32_t major = 0;
  /// It matters only to the allocator of iOS 18.
  std::optional<std::uint32_t> minor;
};

/// "18", "18.2" or "18.2.1". Throws for anything else.
OsVersion parse_os_version(std::string_view text);

/// Whether they differ at most in their OS versions.
inline bool is_same_machine(Target one, Target other) {
  return one.arch == other.arch && one.platform == other.platform;
}

/// The system on which something was measured.
struct MeasuredOn {
  sizing::Allocator allocator = sizing::Allocator::nano;
  /// For people: "macOS 26".
  std::string system;
};

}  // namespace ivarfit
