#include "malloc/heap.h"

#include <algorithm>

#include "malloc/block_store.h"
#include "malloc/fault.h"
#include "malloc/heaps.h"
#include "malloc/os.h"

namespace ivarfit::nano {

constinit Block no_block;

namespace {

/// A block with more live slots than this stays full. Using it again for the sake of one or two slots would
/// put most calls on the slow path.
std::int32_t most_live_in_partial(const Block& block) {
  return block.capacity - std::clamp(block.capacity / 4, 1, 16);
}

/// A block's unused end is lost to other classes, so blocks grow with their class. The largest have enough
/// slots that few calls change their state.
std::size_t block_size_for(const SizeClass& size_class, const ClassUsage& usage) {
  const std::size_t largest = std::min(std::size_t{64} * size_class.slot_size, 16 * unit_size);
  return std::clamp<std::size_t>(usage.units_held / 2 * unit_size, size_class.slot_size, largest);
}

std::uint32_t units_in(const Block& block) { return block.is_single() ? 0 : block.extent / unit_size; }

/// Releasing a block that has touched few pages saves little, and its successor may sit on many.
bool is_light(const Block& block) { return block.extent == unit_size && block.carved <= unit_size / 4; }

bool has_room(const Block& block) { return block.has_free_slot() || block.carved != block.carve_limit; }

bool has_freed_slots(const Block& block) { return block.has_free_slot() || block.remote_count != 0; }

/// Lets the fast path cut some more slots: a page's worth, or a unit's where that wastes little.
void raise_carve_limit(Block& block, const ClassUsage& usage) {
  constexpr std::size_t small_step = 4096;
  constexpr std::uint32_t many_units = 8;
  const bool has_small_slots = block.slot_size <= fine_max;
  const bool is_large_class = usage.units_held > many_units;
  // Such a class is likely to fill this block too, and small slots touch every page.
  if (is_large_class && has_small_slots && block.untouched && block.carved == 0) {
    os::populate(block.start, block.extent);
  }
  const bool is_cheap = is_large_class || (has_small_slots && !block.untouched && usage.units_held > 1);
  const std::size_t slots = std::max<std::size_t>((is_cheap ? unit_size : small_step) / block.slot_size, 1);
  block.carve_limit = std::min<std::size_t>(block.carved + slots * block.slot_size, block.end_of_slots());
}

void collect_remote_frees(Block& block) {
  block.free = block.remote;
  block.used = block.used - block.remote_count;
  block.remote = &block;
  block.remote_count = 0;
}

/// Releasing a block drops its free list unread, and with it the evidence of a write after free.
void check_all_marks(const Block& block) {
  if (block.is_single()) return;
  const char* const end = block.start + block.carved;
  for (const char* slot = block.start; slot != end; slot += block.slot_size) {
    if (!block.is_marked_free(slot)) abort_on_damaged_slot(slot);
  }
}

}  // namespace

void Account::add(std::size_t size) {
  const std::size_t now = held.fetch_add(size, std::memory_order_relaxed) + size;
  std::size_t most = most_held.load(std::memory_order_relaxed);
  while (most < now && !most_held.compare_exchange_weak(most, now, std::memory_order_relaxed)) {
  }
}

LockedHeap LockedHeap::owning(const Block& block) {
  for (;;) {
    // A block changes hands only under its owner's lock.
    Heap& owner = *block.owner.acquire();
    owner.lock.lock();
    if (block.owner == &owner) return {owner, std::adopt_lock};
    owner.lock.unlock();
  }
}

LockedHeap::~LockedHeap() {
  heap_.lock.unlock();
  while (Block* const block = emptied_.pop_front()) {
    check_all_marks(*block);
    block_store::release(*block);
  }
}

Block* LockedHeap::block_with_room(std::size_t bin) {
  Block* block = heap_.current[bin];
  if (has_room(*block)) return block;

  // Freed slots come before new ones, which may cost a page each.
  const SizeClass& size_class = class_of_bin(bin);
  const bool can_grow = block->carved != block->end_of_slots();
  if (block->remote_count == 0 || (!can_grow && block->live_count() > most_live_in_partial(*block))) {
    Block* next = take_partial_block(size_class.last_bin, can_grow);
    if (next == nullptr && !can_grow) {
      next = create_block(size_class);
      if (next == nullptr) return nullptr;
    }
    if (next != nullptr) make_current(*(block = next));
  }
  if (block->has_free_slot()) return block;
  if (block->remote_count != 0) {
    collect_remote_frees(*block);
  } else {
    raise_carve_limit(*block, heap_.usage[block->bin]);
  }
  return block;
}

void LockedHeap::take_back(Block& block, void* slot) {
  if (!block.is_single()) block.free = block.mark_free(slot, block.free);
  block.used.release(block.used - 1);
  const bool is_watched = block.state == BlockState::current && block.trigger != 0;
  if (!is_watched || block.live_count() != 0) return refile(block);
  --heap_.usage[block.bin].hand_backs_left;
  hand_back(block);
}

void LockedHeap::release_empty_current_blocks(Spare spare) {
  heap_.for_each_current([&](Block& block) {
    if (block.live_count() != 0 || (spare == Spare::light_blocks && is_light(block))) return;
    detach(block);
    file(block);
  });
}

void LockedHeap::hand_back_empty_current_blocks() {
  heap_.for_each_current([this](Block& block) {
    if (block.live_count() == 0) hand_back(block);
  });
}

void LockedHeap::move_all_blocks_to(LockedHeap& other) {
  heap_.for_each_block([&](Block& block) {
    detach(block);
    other.take_over(block, *this);
    other.file(block);
  });
}

void LockedHeap::discard_all_blocks() {
  heap_.for_each_block([this](Block& block) {
    detach(block);
    heap_.account->subtract(block.extent);
    block_store::release(block);
  });
}

void LockedHeap::add_single(Block& block) {
  claim(block);
  file(block);
}

bool LockedHeap::resize_single(Block& block, std::size_t slot_size) {
  heap_.account->subtract(block.extent);
  const bool resized = block_store::resize_single(block, slot_size);
  heap_.account->add(block.extent);
  return resized;
}

void LockedHeap::take_back_remote(Block& block, FreeSlot* first, FreeSlot* last, std::int32_t count) {
  block.mark_free(last, block.remote);
  block.remote = first;
  block.remote_count += count;
  refile(block);
}

void LockedHeap::release_overlooked_blocks() {
  heap_.for_each_block([this](Block& block) { refile(block); });
}

Block* LockedHeap::take_partial_block(std::size_t bin, bool needs_freed_slots) {
  const auto take_from = [&](Heap& heap) -> Block* {
    const Block* const block = heap.partial[bin].front();
    if (block == nullptr || (needs_freed_slots && !has_freed_slots(*block))) return nullptr;
    return heap.partial[bin].pop_front();
  };
  if (Block* const block = take_from(heap_)) return block;
  if (heap_.kind != HeapKind::thread || orphan_heap.partial[bin].empty()) return nullptr;

  LockedHeap orphans(orphan_heap);
  Block* const block = take_from(orphan_heap);
  if (block != nullptr) take_over(*block, orphans);
  return block;
}

Block* LockedHeap::create_block(const SizeClass& size_class) {
  Block* const block =
      block_store::create(size_class, block_size_for(size_class, heap_.usage[size_class.last_bin]));
  if (block != nullptr) claim(*block);
  return block;
}

void LockedHeap::make_current(Block& block) {
  if (Block* const previous = heap_.current[block.bin]; previous != &no_block) file(*previous);
  block.state = BlockState::current;
  block.trigger = heap_.usage[block.bin].hand_backs_left != 0 ? 1 : 0;
  set_current(class_of_bin(block.bin), &block);
}

/// Gives up an empty current block. The orphans keep a few light ones of each class whole, marks and all, for
/// the next thread that needs one.
void LockedHeap::hand_back(Block& block) {
  constexpr std::uint32_t most_spare_units = 4;
  detach(block);
  if (!is_light(block)) return file(block);
  LockedHeap orphans(orphan_heap);
  if (orphan_heap.usage[block.bin].units_held >= most_spare_units) return file(block);
  orphans.take_over(block, *this);
  orphans.queue(block);
}

void LockedHeap::claim(Block& new_block) {
  new_block.in_created_zone = heap_.kind == HeapKind::zone;
  new_block.owner.release(&heap_);
  heap_.account->add(new_block.extent);
  heap_.usage[new_block.bin].units_held += units_in(new_block);
}

void LockedHeap::take_over(Block& block, LockedHeap& from) {
  from.heap_.usage[block.bin].units_held -= units_in(block);
  heap_.usage[block.bin].units_held += units_in(block);
  block.owner.release(&heap_);
}

void LockedHeap::set_current(const SizeClass& size_class, Block* block) {
  std::fill(heap_.current.begin() + size_class.first_bin, heap_.current.begin() + size_class.last_bin + 1,
            block);
}

void LockedHeap::detach(Block& block) {
  switch (block.state) {
    case BlockState::current: return set_current(class_of_bin(block.bin), &no_block);
    case BlockState::partial: return heap_.partial[block.bin].remove(block);
    case BlockState::full: return heap_.full.remove(block);
  }
}

/// Puts a detached block where its live slots say, and sets the trigger for its next move.
void LockedHeap::file(Block& block) {
  const std::int32_t live = block.live_count();
  if (live == 0) {
    heap_.account->subtract(block.extent);
    heap_.usage[block.bin].units_held -= units_in(block);
    emptied_.push_back(block);
  } else if (live <= most_live_in_partial(block)) {
    queue(block);
  } else {
    block.state = BlockState::full;
    block.trigger = block.remote_count + most_live_in_partial(block) + 1;
    heap_.full.push_back(block);
  }
}

void LockedHeap::queue(Block& block) {
  block.state = BlockState::partial;
  block.trigger = block.remote_count + 1;
  heap_.partial[block.bin].push_back(block);
}

void LockedHeap::refile(Block& block) {
  if (block.state == BlockState::current) return;
  if (block.state == BlockState::partial && block.live_count() != 0) {
    // It keeps its place in the queue.
    block.trigger = block.remote_count + 1;
    return;
  }
  detach(block);
  file(block);
}

}  // namespace ivarfit::nano
