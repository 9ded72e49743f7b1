#pragma once

#include <cstdint>

namespace ivarfit::sizing {

/// `alignment` is a power of two.
constexpr std::uint64_t align_up(std::uint64_t value, std::uint64_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

constexpr std::uint64_t align_down(std::uint64_t value, std::uint64_t alignment) {
  return value & ~(alignment - 1);
}

constexpr std::uint64_t align16(std::uint64_t value) { return align_up(value, 16); }

}  // namespace ivarfit::sizing
