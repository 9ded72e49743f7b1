#include "malloc/block_store.h"

#include <mutex>

#include "malloc/block_map.h"
#include "malloc/chunks.h"
#include "malloc/mapping_cache.h"
#include "malloc/os.h"
#include "malloc/pool.h"
#include "malloc/retention.h"

namespace ivarfit::nano::block_store {
namespace {

// The caller of these helpers holds store_lock.

/// A larger block gets a mapping of its own.
constexpr std::size_t largest_in_chunk = chunk_size / 2;

constinit Lock store_lock;
constinit Chunks chunks;
constinit MappingCache mappings;
constinit Retention retention;
constinit Pool<Block> block_records;
/// Of the blocks that will go to `mappings`.
constinit std::size_t cacheable_size = 0;
constinit std::uint64_t last_mapping_time = 0;
constinit std::uint64_t key_state = 0;

std::uintptr_t next_key() {
  if (key_state == 0) key_state = os::random_word();
  key_state = key_state * 6364136223846793005U + 1442695040888963407U;
  // With the top bit set, even once an address is added, no pair of zeroes or pointers makes a mark.
  return key_state >> 2 | std::uint64_t{1} << 63;
}

std::size_t cacheable_size_of(const Block& block) {
  return block.chunk == nullptr && block.extent <= MappingCache::largest_mapping ? block.extent : 0;
}

std::size_t purge_locked(std::size_t goal, std::size_t most_from_mappings) {
  const std::size_t unmapped = mappings.purge(std::min(goal, most_from_mappings));
  return unmapped < goal ? unmapped + chunks.purge(goal - unmapped) : unmapped;
}

void trim_retained() {
  // While large buffers come and go, the gaps between them are not idle: unmapping one would keep its
  // neighbours from ever joining.
  const std::uint64_t now = os::coarse_milliseconds();
  const std::size_t gaps = now - last_mapping_time < Retention::period_milliseconds ? cacheable_size : 0;
  const std::size_t spare_mappings = mappings.size() - std::min(mappings.size(), gaps);
  const std::size_t retained = chunks.dirty_size() + spare_mappings;
  purge_locked(retention.excess(retained, chunks.used_size(), now), spare_mappings);
}

Extent take_extent(std::size_t size, std::size_t alignment) {
  if (size <= largest_in_chunk && alignment <= unit_size) {
    return chunks.take(size / unit_size);
  }
  last_mapping_time = os::coarse_milliseconds();
  if (const Extent cached = mappings.take(size, alignment); cached.start != nullptr) return cached;
  auto* const start = static_cast<char*>(os::map(size, std::max(alignment, unit_size)));
  // A program that frees large buffers and asks for more will reuse this one until all of it is resident.
  if (start != nullptr && mappings.size() != 0 && size <= MappingCache::largest_mapping) {
    os::prefer_huge_pages(start, size);
  }
  return {.start = start, .size = size, .untouched = true};
}

Block* create_block(std::size_t size, std::size_t alignment) {
  Block* const block = reserve_map_space() ? block_records.take() : nullptr;
  if (block == nullptr) return nullptr;
  const Extent extent = take_extent(sizing::align_up(size, unit_size), alignment);
  if (extent.start == nullptr) {
    block_records.give_back(*block);
    return nullptr;
  }
  if (extent.untouched) retention.note_fresh_memory(extent.size);
  new (block) Block{.start = extent.start,
                    .key = next_key(),
                    .extent = extent.size,
                    .chunk = extent.chunk,
                    .untouched = extent.untouched};
  map_block(*block);
  cacheable_size += cacheable_size_of(*block);
  trim_retained();
  return block;
}

bool remap_single(Block& block, std::size_t size) {
  void* const moved = reserve_map_space() ? os::remap(block.start, block.extent, size) : nullptr;
  if (moved == nullptr) return false;
  unmap_block(block);
  block.start = static_cast<char*>(moved);
  cacheable_size -= cacheable_size_of(block);
  block.extent = size;
  cacheable_size += cacheable_size_of(block);
  map_block(block);
  return true;
}

}  // namespace

Block* create(const SizeClass& size_class, std::size_t size) {
  const std::lock_guard guard(store_lock);
  Block* const block = create_block(size, unit_size);
  if (block == nullptr) return nullptr;
  block->slot_size = size_class.slot_size;
  block->reciprocal = (UINT64_MAX / size_class.slot_size + 2) | 1;
  block->bin = size_class.last_bin;
  block->capacity = static_cast<std::int32_t>(block->extent / size_class.slot_size);
  return block;
}

Block* create_single(std::size_t slot_size, std::size_t room, std::size_t alignment) {
  const std::lock_guard guard(store_lock);
  Block* const block = create_block(room, alignment);
  if (block == nullptr) return nullptr;
  block->slot_size = slot_size;
  block->capacity = 1;
  block->used = 1;
  // Offset 0 is the only one that starts a slot.
  block->reciprocal = 1;
  block->carve_limit = 1;
  block->carved = 1;
  return block;
}

bool resize_single(Block& block, std::size_t slot_size) {
  // The lock keeps another block from taking the old address before the map forgets it.
  const std::lock_guard guard(store_lock);
  const bool is_wasteful = slot_size < block.slot_size && slot_size <= block.extent / 2;
  if (slot_size > block.extent || is_wasteful) {
    if (block.chunk != nullptr || slot_size <= largest_in_chunk) return false;
    if (!remap_single(block, sizing::align_up(slot_size, unit_size))) return false;
  }
  block.slot_size = slot_size;
  return true;
}

void release(Block& block) {
  const Extent extent{.start = block.start, .size = block.extent, .chunk = block.chunk};
  {
    const std::lock_guard guard(store_lock);
    unmap_block(block);
    block.owner = nullptr;
    block.carved = 0;
    cacheable_size -= cacheable_size_of(block);
    block_records.give_back(block);
    if (extent.chunk != nullptr) {
      chunks.give_back(extent);
    } else if (extent.size <= MappingCache::largest_mapping) {
      mappings.keep(extent);
    }
    trim_retained();
  }
  if (extent.size > MappingCache::largest_mapping) os::unmap(extent.start, extent.size);
}

std::size_t purge(std::size_t goal) {
  const std::lock_guard guard(store_lock);
  retention.note_pressure();
  return purge_locked(goal, goal);
}

Lock& lock() { return store_lock; }

}  // namespace ivarfit::nano::block_store
