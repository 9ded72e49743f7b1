#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "malloc/bins.h"
#include "malloc/block.h"

// From any address to its block in two loads, without reading the memory there. The map grows with the
// heap, so nothing is reserved ahead and `ulimit -v` costs nothing.
namespace ivarfit::nano {

/// A leaf covers 4 GiB, and the root 48 bits. Higher bits are ignored: the block's own bounds catch them.
inline constexpr std::size_t map_fanout = 65536;
using MapLeaf = std::array<Relaxed<Block*>, map_fanout>;
using MapRoot = std::array<Relaxed<MapLeaf*>, map_fanout>;

extern "C" [[gnu::visibility("default")]] MapRoot ivarfit_private_block_map;

/// Stands in the map where a block has been, so that a late double free is still named as one.
extern Block released_block;

constexpr std::size_t root_index(std::uintptr_t address) {
  return address / unit_size / map_fanout % map_fanout;
}
constexpr std::size_t leaf_index(std::uintptr_t address) { return address / unit_size % map_fanout; }

/// The only block that can have a slot at `pointer`, or null.
[[gnu::always_inline]] inline Block* find_block(const void* pointer) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const MapLeaf* const leaf = ivarfit_private_block_map[root_index(address)];
  if (leaf == nullptr) [[unlikely]] {
    return nullptr;
  }
  return (*leaf)[leaf_index(address)];
}

// The caller of these holds the block store's lock.

/// After this succeeds, the next map_block cannot fail.
bool reserve_map_space();
/// Enters each unit in which a slot can start.
void map_block(Block& block);
void unmap_block(const Block& block);

}  // namespace ivarfit::nano
