#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "malloc/chunks.h"

namespace ivarfit::nano {

/// Keeps the memory of freed allocations that were too large for a chunk, so that the next ones do not fault
/// it in again. Neighbours are joined, and a request is cut from the closest fit. The caller holds a lock.
class MappingCache {
 public:
  /// Larger allocations neither come from the cache nor go to it.
  static constexpr std::size_t largest_mapping = std::size_t{32} << 20;

  /// `start` is null if nothing fits.
  Extent take(std::size_t size, std::size_t alignment);
  void keep(const Extent& extent);

  /// Unmaps the smallest stretches, which are the least use, until `goal` bytes have gone, or all. Gives the
  /// bytes that went.
  std::size_t purge(std::size_t goal);

  std::size_t size() const { return size_; }

 private:
  struct Stretch {
    char* start = nullptr;
    std::size_t size = 0;
  };

  std::span<Stretch> stretches() { return {stretches_.data(), count_}; }
  /// Takes `size` bytes off the stretch's start, and forgets a stretch that has none left.
  char* cut(Stretch& stretch, std::size_t size);

  /// In no order. No two adjoin.
  std::array<Stretch, 64> stretches_;
  std::size_t count_ = 0;
  std::size_t size_ = 0;
};

}  // namespace ivarfit::nano
