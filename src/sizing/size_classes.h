#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

#include "sizing/alignment.h"

// From a request to the block that Apple's malloc returns for it.
namespace ivarfit::sizing {

enum class Allocator : std::uint8_t { nano, xzone, nano_on_xzone };

/// The inclusive upper bounds of nano and of the magazine allocator's tiers behind it.
struct MagazineLimits {
  std::uint64_t nano_max;
  std::uint64_t tiny_max;
  std::uint64_t small_max;
  std::uint64_t page_size;
};

inline constexpr MagazineLimits ios_limits{256, 1008, 15360, 16384};
inline constexpr MagazineLimits mac_arm64_limits{256, 1008, 32768, 16384};
inline constexpr MagazineLimits mac_intel_limits{256, 1008, 32768, 4096};
inline constexpr MagazineLimits device_32bit_limits{0, 496, 15360, 16384};

struct SizeRule {
  Allocator allocator = Allocator::nano;
  MagazineLimits limits = ios_limits;
};

enum class Tier : std::uint8_t { nano, tiny, small, large, xzone_bin, xzone_large };

struct SizeClass {
  std::uint64_t size;
  /// The step that the request was rounded up to.
  std::uint64_t quantum;
  Tier tier;
};

inline constexpr std::uint64_t nano_quantum = 16;
inline constexpr std::uint64_t small_quantum = 512;
inline constexpr std::uint64_t xzone_largest_bin = 32768;
inline constexpr std::uint64_t xzone_large_quantum = 16384;

/// Rounding a larger request would overflow.
inline constexpr std::uint64_t largest_request = UINT64_MAX - 2 * xzone_large_quantum;

constexpr SizeClass size_class(std::uint64_t request, const SizeRule& rule = {}) {
  request = std::max<std::uint64_t>(request, 1);
  const auto rounded = [request](std::uint64_t quantum, Tier tier) {
    return SizeClass{align_up(request, quantum), quantum, tier};
  };
  if (rule.allocator != Allocator::xzone && request <= rule.limits.nano_max) {
    return rounded(nano_quantum, Tier::nano);
  }
  if (rule.allocator == Allocator::nano) {
    if (request <= rule.limits.tiny_max) return rounded(nano_quantum, Tier::tiny);
    if (request <= rule.limits.small_max) return rounded(small_quantum, Tier::small);
    return rounded(rule.limits.page_size, Tier::large);
  }
  if (request > xzone_largest_bin) return rounded(xzone_large_quantum, Tier::xzone_large);
  // Four bins to each doubling, and none finer than 16 bytes.
  return rounded(std::max(nano_quantum, std::bit_floor(request - 1) / 4), Tier::xzone_bin);
}

/// malloc_good_size, which is also the malloc_size of a fresh block.
constexpr std::uint64_t good_size(std::uint64_t request, const SizeRule& rule = {}) {
  return size_class(request, rule).size;
}

/// The bucket below the one that `request` gets, or 0 if that is the smallest.
constexpr std::uint64_t previous_bucket(std::uint64_t request, const SizeRule& rule = {}) {
  // A tier's first bucket is no whole quantum above the last of the tier below, so search for the edge.
  const std::uint64_t bucket = good_size(request, rule);
  std::uint64_t below = 0;
  std::uint64_t inside = bucket;
  while (inside - below > 1) {
    const std::uint64_t middle = below + (inside - below) / 2;
    (good_size(middle, rule) < bucket ? below : inside) = middle;
  }
  return below;
}

constexpr std::string_view name_of(Allocator allocator) {
  switch (allocator) {
    case Allocator::nano: return "nano";
    case Allocator::xzone: return "xzone";
    case Allocator::nano_on_xzone: return "nano-on-xzone";
  }
  return {};
}

constexpr std::string_view name_of(Tier tier) {
  switch (tier) {
    case Tier::nano: return "nano";
    case Tier::tiny: return "tiny";
    case Tier::small: return "small";
    case Tier::large: return "large";
    case Tier::xzone_bin: return "xzone";
    case Tier::xzone_large: return "xzone-large";
  }
  return {};
}

}  // namespace ivarfit::sizing
