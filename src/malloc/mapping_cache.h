#pragma once

#include <array>
#include <cstddef>

#include "malloc/chunks.h"

namespace ivarfit::nano {

/// Keeps the last few mappings of allocations too large for a chunk, so that a program which frees and
/// allocates a buffer in a loop does not fault it in each time. The caller holds a lock.
class MappingCache {
 public:
  static constexpr std::size_t largest_mapping = std::size_t{32} << 20;

  /// `start` is null if no mapping fits closely.
  Extent take(std::size_t size, std::size_t alignment);
  /// The extent is at most largest_mapping.
  void keep(const Extent& extent);

  /// Unmaps the oldest until `goal` bytes have gone, or all. Gives the bytes that went.
  std::size_t purge(std::size_t goal);

  std::size_t size() const { return size_; }

 private:
  Extent remove(std::size_t index);

  /// Oldest first.
  std::array<Extent, 32> extents_;
  std::size_t count_ = 0;
  std::size_t size_ = 0;
};

}  // namespace ivarfit::nano
