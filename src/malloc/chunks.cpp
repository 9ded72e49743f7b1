#include "malloc/chunks.h"

#include <bit>

#include "malloc/os.h"

namespace ivarfit::nano {
namespace {

constexpr std::uint64_t all_units = ~std::uint64_t{0};

/// Below this, one partly used huge page would be a large share of the heap.
constexpr std::size_t smallest_heap_for_huge_pages = 64 * chunk_size;

constexpr std::uint64_t run_mask(unsigned first, unsigned units) {
  return all_units >> (units_per_chunk - units) << first;
}

constexpr unsigned longest_run(std::uint64_t mask) {
  int longest = 0;
  while (mask != 0) {
    mask >>= std::countr_zero(mask);
    longest = std::max(longest, std::countr_one(mask));
    mask &= mask + 1;
  }
  return longest;
}

constexpr unsigned first_run(std::uint64_t mask, unsigned units) {
  for (unsigned length = 1; length < units; ++length) mask &= mask >> 1;
  return std::countr_zero(mask);
}

static_assert(longest_run(0b0111'0011) == 3 && longest_run(all_units) == 64);
static_assert(first_run(0b0111'0011, 2) == 0 && first_run(0b0111'0011, 3) == 4);

std::size_t bytes_in(std::uint64_t mask) { return std::popcount(mask) * unit_size; }

}  // namespace

template <std::uint64_t Chunk::* mask, Links<Chunk> Chunk::* links>
void RunIndex<mask, links>::insert(Chunk& chunk) {
  if (chunk.*mask == 0) return;
  const unsigned entry = longest_run(chunk.*mask) - 1;
  lists_[entry].push_front(chunk);
  occupied_ |= run_mask(entry, 1);
}

template <std::uint64_t Chunk::* mask, Links<Chunk> Chunk::* links>
void RunIndex<mask, links>::remove(Chunk& chunk) {
  if (chunk.*mask == 0) return;
  const unsigned entry = longest_run(chunk.*mask) - 1;
  lists_[entry].remove(chunk);
  if (lists_[entry].empty()) occupied_ &= ~run_mask(entry, 1);
}

template <std::uint64_t Chunk::* mask, Links<Chunk> Chunk::* links>
Chunk* RunIndex<mask, links>::best_fit(unsigned units) const {
  const std::uint64_t fitting = occupied_ & all_units << (units - 1);
  return fitting != 0 ? lists_[std::countr_zero(fitting)].front() : nullptr;
}

template <std::uint64_t Chunk::* mask, Links<Chunk> Chunk::* links>
Chunk* RunIndex<mask, links>::roomiest() const {
  return occupied_ != 0 ? lists_[std::bit_width(occupied_) - 1].front() : nullptr;
}

Extent Chunks::take(unsigned units) {
  Chunk* chunk = by_dirty_run_.best_fit(units);
  const bool all_dirty = chunk != nullptr;
  if (chunk == nullptr) chunk = by_free_run_.best_fit(units);
  if (chunk == nullptr) chunk = map_chunk();
  if (chunk == nullptr) return {};

  const unsigned first = first_run(all_dirty ? chunk->dirty_units : chunk->free_units, units);
  const std::uint64_t run = run_mask(first, units);
  const bool untouched = (chunk->dirty_units & run) == 0;
  set_masks(*chunk, chunk->free_units & ~run, chunk->dirty_units & ~run);
  used_size_ += units * unit_size;
  return {chunk->start + first * unit_size, units * unit_size, chunk, untouched};
}

void Chunks::give_back(const Extent& extent) {
  Chunk& chunk = *extent.chunk;
  const std::uint64_t run = run_mask((extent.start - chunk.start) / unit_size, extent.size / unit_size);
  set_masks(chunk, chunk.free_units | run, chunk.dirty_units | run);
  used_size_ -= extent.size;
}

std::size_t Chunks::purge(std::size_t goal) {
  std::size_t purged = 0;
  while (purged < goal) {
    Chunk* const chunk = by_dirty_run_.roomiest();
    const std::size_t size = chunk != nullptr ? purge_chunk(*chunk) : 0;
    if (size == 0) break;
    purged += size;
  }
  return purged;
}

Chunk* Chunks::map_chunk() {
  Chunk* const chunk = records_.take();
  if (chunk == nullptr) return nullptr;
  chunk->start = static_cast<char*>(os::map(chunk_size, chunk_size));
  if (chunk->start == nullptr) {
    records_.give_back(*chunk);
    return nullptr;
  }
  if (used_size_ < smallest_heap_for_huge_pages) os::refuse_huge_pages(chunk->start, chunk_size);
  set_masks(*chunk, all_units, 0);
  return chunk;
}

void Chunks::set_masks(Chunk& chunk, std::uint64_t free_units, std::uint64_t dirty_units) {
  by_free_run_.remove(chunk);
  by_dirty_run_.remove(chunk);
  dirty_size_ += bytes_in(dirty_units) - bytes_in(chunk.dirty_units);
  chunk.free_units = free_units;
  chunk.dirty_units = dirty_units;
  by_free_run_.insert(chunk);
  by_dirty_run_.insert(chunk);
}

std::size_t Chunks::purge_chunk(Chunk& chunk) {
  const std::uint64_t dirty = chunk.dirty_units;
  if (chunk.free_units == all_units) {
    set_masks(chunk, 0, 0);
    os::unmap(chunk.start, chunk_size);
    records_.give_back(chunk);
    return bytes_in(dirty);
  }
  std::uint64_t cleaned = 0;
  for (std::uint64_t rest = dirty; rest != 0;) {
    const unsigned first = std::countr_zero(rest);
    const unsigned units = std::countr_one(rest >> first);
    if (os::discard(chunk.start + first * unit_size, units * unit_size)) cleaned |= run_mask(first, units);
    rest &= ~run_mask(first, units);
  }
  set_masks(chunk, chunk.free_units, dirty & ~cleaned);
  return bytes_in(cleaned);
}

}  // namespace ivarfit::nano
