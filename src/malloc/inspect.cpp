#include "malloc/inspect.h"

#include <algorithm>
#include <mutex>
#include <span>

#include "malloc/allocate.h"
#include "malloc/block_store.h"
#include "malloc/heaps.h"
#include "malloc/os.h"

namespace ivarfit::nano {
namespace {

struct SeenSlot {
  void* start;
  /// Tells the block that it was seen in from a later one at the same address.
  std::uintptr_t key;
};

std::size_t size_if_still_live(const SeenSlot& slot) {
  const std::lock_guard guard(block_store::lock());
  const Block* const block = block_of_live(slot.start);
  return block != nullptr && block->key == slot.key ? block->slot_size : 0;
}

}  // namespace

malloc_statistics_t statistics_of(const Account* account) {
  // Signed, since running threads can make the two sums disagree for a moment.
  std::int64_t count = 0;
  std::int64_t size = 0;
  const auto add = [&](const Block& block, std::int64_t slots) {
    count += slots;
    size += slots * static_cast<std::int64_t>(block.slot_size);
  };
  const AllHeapsLocked heaps;
  heaps.for_each_heap(account, [&](const Heap& heap) {
    heap.for_each_block([&](const Block& block) { add(block, block.live_count()); });
    heap.outbox.for_each_parcel([&](const Block& block, std::int32_t slots) { add(block, -slots); });
  });
  malloc_statistics_t statistics{
      .blocks_in_use = static_cast<unsigned>(std::clamp<std::int64_t>(count, 0, UINT32_MAX)),
      .size_in_use = static_cast<std::size_t>(std::max<std::int64_t>(size, 0))};
  heaps.for_each_account(account, [&](const Account& each) {
    statistics.max_size_in_use += each.most_held;
    statistics.size_allocated += each.held;
  });
  return statistics;
}

bool walk_live_slots(const Account* account, BlockVisitor visit, void* context) {
  std::size_t list_size = sizeof(SeenSlot);
  SeenSlot* list = nullptr;
  std::size_t count = 0;
  {
    const AllHeapsLocked heaps;
    heaps.for_each_block(account,
                         [&](const Block& block) { list_size += block.capacity * sizeof(SeenSlot); });
    list = static_cast<SeenSlot*>(os::map(list_size));
    if (list == nullptr) return false;
    heaps.for_each_block(account, [&](const Block& block) {
      const std::size_t carved = block.carved;
      for (std::size_t offset = 0; offset < carved; offset += block.slot_size) {
        if (block.is_live(block.start + offset)) list[count++] = {block.start + offset, block.key};
      }
    });
  }
  for (const SeenSlot& slot : std::span(list, count)) {
    if (const std::size_t size = size_if_still_live(slot)) visit(context, slot.start, size);
  }
  os::unmap(list, list_size);
  return true;
}

const Block* block_around(const void* pointer) {
  const Block* found = find_block(pointer);
  if (found != nullptr && found->offset_of(pointer) < found->extent) return found;
  // A block with a mapping of its own is in the map only where it starts.
  found = nullptr;
  AllHeapsLocked().for_each_block(nullptr, [&](const Block& block) {
    if (block.offset_of(pointer) < block.extent) found = &block;
  });
  return found;
}

}  // namespace ivarfit::nano
