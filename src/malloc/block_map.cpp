#include "malloc/block_map.h"

#include "malloc/os.h"

namespace ivarfit::nano {

constinit std::array<Relaxed<MapLeaf*>, map_fanout> ivarfit_private_block_map;
constinit std::array<Relaxed<Block*>, hint_count> ivarfit_private_block_hints;
constinit Block released_block;

namespace {

// One is enough: a block's entries lie in one chunk, and chunks are aligned to their size.
constinit MapLeaf* spare_leaf = nullptr;

void set_entries(const Block& block, Block* entry) {
  const std::size_t first = unit_of(block.start);
  Relaxed<MapLeaf*>& root_entry = ivarfit_private_block_map[first / map_fanout % map_fanout];
  if (root_entry == nullptr) {
    root_entry.release(spare_leaf);
    spare_leaf = nullptr;
  }
  MapLeaf& leaf = *root_entry;
  const std::size_t units = block.chunk != nullptr ? block.extent / unit_size : 1;
  for (std::size_t unit = first; unit < first + units; ++unit) {
    leaf[unit % map_fanout].release(entry);
    Relaxed<Block*>& hint = ivarfit_private_block_hints[unit % hint_count];
    if (entry == &block || hint == &block) hint.release(entry);
  }
}

}  // namespace

bool reserve_map_space() {
  if (spare_leaf == nullptr) spare_leaf = static_cast<MapLeaf*>(os::map(sizeof(MapLeaf)));
  return spare_leaf != nullptr;
}

void map_block(Block& block) { set_entries(block, &block); }

void unmap_block(const Block& block) { set_entries(block, &released_block); }

}  // namespace ivarfit::nano
