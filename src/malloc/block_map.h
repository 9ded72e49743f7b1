#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "malloc/bins.h"
#include "malloc/block.h"

// From any address to its block in constant time, without reading the memory there. The map grows with the
// heap, so nothing is reserved ahead and `ulimit -v` is no obstacle.
namespace ivarfit::nano {

/// A leaf covers 4 GiB, and the root 48 bits. Higher bits are ignored: the block's own bounds catch them.
inline constexpr std::size_t map_fanout = 65536;
using MapLeaf = std::array<Relaxed<Block*>, map_fanout>;
extern "C" [[gnu::visibility("default")]] std::array<Relaxed<MapLeaf*>, map_fanout> ivarfit_private_block_map;

/// The map folded onto 16 GiB, which saves free a dependent load. The newest block wins an entry.
inline constexpr std::size_t hint_count = 262144;
extern "C" [[gnu::visibility("default")]] std::array<Relaxed<Block*>, hint_count> ivarfit_private_block_hints;

/// Stands in the map where a block has been, so that a late double free is still named as one.
extern Block released_block;

[[gnu::always_inline]] inline std::size_t unit_of(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer) / unit_size;
}

/// Almost always what find_block gives. If not, it is null or a block that does not include `pointer`.
[[gnu::always_inline]] inline Block* guess_block(const void* pointer) {
  return ivarfit_private_block_hints[unit_of(pointer) % hint_count];
}

/// The only block that can have a slot at `pointer`, or null.
inline Block* find_block(const void* pointer) {
  const MapLeaf* const leaf = ivarfit_private_block_map[unit_of(pointer) / map_fanout % map_fanout];
  return leaf != nullptr ? static_cast<Block*>((*leaf)[unit_of(pointer) % map_fanout]) : nullptr;
}

// The caller of these holds the block store's lock.

/// After this succeeds, the next map_block cannot fail.
bool reserve_map_space();
/// Enters each unit in which a slot can start.
void map_block(Block& block);
void unmap_block(const Block& block);

}  // namespace ivarfit::nano
