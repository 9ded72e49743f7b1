#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "sizing/size_classes.h"

// A bin is a range of requests that no size rule splits, so the fast path finds it by arithmetic, whatever
// the rule. A size class is one or more neighbouring bins, and goes by the number of its last.
namespace ivarfit::nano {

/// Blocks are whole units. No supported system has larger pages, so any block can be given back.
inline constexpr unsigned unit_shift = 16;
inline constexpr std::size_t unit_size = std::size_t{1} << unit_shift;

inline constexpr std::size_t quantum = sizing::nano_quantum;
inline constexpr std::size_t fine_max = 1024;
inline constexpr std::size_t medium_step = 256;
inline constexpr std::size_t medium_max = sizing::xzone_largest_bin;
inline constexpr std::size_t coarse_step = sizing::xzone_large_quantum;
/// A larger request gets a block to itself.
inline constexpr std::size_t binned_max = 131072;

inline constexpr std::size_t last_fine_bin = fine_max / quantum;
inline constexpr std::size_t last_medium_bin = last_fine_bin + (medium_max - fine_max) / medium_step;

constexpr std::size_t fine_bin_of(std::size_t request) { return (request + quantum - 1) / quantum; }

constexpr std::size_t bin_of(std::size_t request) {
  if (request <= fine_max) return fine_bin_of(request);
  // The two lines cross at medium_max, so taking the lower one saves a branch that is hard to predict.
  return std::min(last_fine_bin - fine_max / medium_step + (request + medium_step - 1) / medium_step,
                  last_medium_bin - medium_max / coarse_step + (request + coarse_step - 1) / coarse_step);
}

inline constexpr std::size_t bin_count = bin_of(binned_max) + 1;

struct SizeClass {
  std::uint32_t slot_size;
  std::uint8_t first_bin;
  std::uint8_t last_bin;
};

/// The rule that IVARFIT_ALLOCATOR names. It is read once, on first use.
const sizing::SizeRule& size_rule();

const SizeClass& class_of_bin(std::size_t bin);

}  // namespace ivarfit::nano
