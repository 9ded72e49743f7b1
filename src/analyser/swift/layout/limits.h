#pragma once

#include <cstdint>

// A type past one of these has an unknown size, and so have the types that hold it. docs/swift.md states
// them.
namespace ivarfit::swift::limits {

/// Types held by value, one inside another.
inline constexpr std::uint32_t nesting = 256;
/// The different generic instances that one stored property may bring in.
inline constexpr std::uint32_t instances = 10'000;
inline constexpr std::uint64_t size = std::uint64_t{1} << 32U;
/// Spare bits past this offset are not tracked, so an enum that might use them is only assumed.
inline constexpr std::uint64_t spare_bytes = 4096;

}  // namespace ivarfit::swift::limits
