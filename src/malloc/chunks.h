#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "malloc/bins.h"
#include "malloc/list.h"
#include "malloc/pool.h"

namespace ivarfit::nano {

inline constexpr unsigned units_per_chunk = 64;
inline constexpr std::size_t chunk_size = units_per_chunk * unit_size;

/// One mapping from the kernel, with a bit for each unit.
struct Chunk {
  char* start = nullptr;
  std::uint64_t free_units = 0;
  /// The free units that have been used, and so may be resident and hold anything.
  std::uint64_t dirty_units = 0;
  Links<Chunk> links;
  Links<Chunk> dirty_links;
};

/// A stretch of address space for one block.
struct Extent {
  char* start = nullptr;
  std::size_t size = 0;
  Chunk* chunk = nullptr;
  bool untouched = false;
};

/// Chunks by the longest run of bits in one of their masks, for a best fit in constant time.
template <std::uint64_t Chunk::* mask, Links<Chunk> Chunk::* links>
class RunIndex {
 public:
  void insert(Chunk& chunk);
  void remove(Chunk& chunk);
  Chunk* best_fit(unsigned units) const;
  Chunk* roomiest() const;

 private:
  /// Entry and bit n stand for a longest run of n + 1.
  std::array<List<Chunk, links>, units_per_chunk> lists_;
  std::uint64_t occupied_ = 0;
};

/// Hands out runs of units, for blocks of any size class and any heap. The caller holds a lock.
class Chunks {
 public:
  /// Prefers dirty units, which cost no page faults. `start` is null if memory is exhausted.
  Extent take(unsigned units);
  void give_back(const Extent& extent);

  /// Returns dirty units to the system until `goal` bytes have gone, or all. Gives the bytes that went.
  std::size_t purge(std::size_t goal);

  std::size_t dirty_size() const { return dirty_size_; }
  std::size_t used_size() const { return used_size_; }

 private:
  Chunk* map_chunk();
  void set_masks(Chunk& chunk, std::uint64_t free_units, std::uint64_t dirty_units);
  std::size_t purge_chunk(Chunk& chunk);

  RunIndex<&Chunk::free_units, &Chunk::links> by_free_run_;
  RunIndex<&Chunk::dirty_units, &Chunk::dirty_links> by_dirty_run_;
  Pool<Chunk> records_;
  std::size_t dirty_size_ = 0;
  std::size_t used_size_ = 0;
};

}  // namespace ivarfit::nano
