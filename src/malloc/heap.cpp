#include "malloc/heap.h"

#include <algorithm>

#include "malloc/block_store.h"
#include "malloc/fault.h"
#include "malloc/os.h"

namespace ivarfit::nano {

constinit Block no_block;

namespace {

/// A block with more live slots than this stays full. Using it again for the sake of one or two slots would
/// put most calls on the slow path.
std::int32_t most_live_in_partial(const Block& block) {
  return block.capacity - std::clamp(block.capacity / 4, 1, 16);
}

/// A heap uses most size classes lightly, so its first block is small. Later ones have enough slots that few
/// calls change their state.
std::size_t block_size_for(const SizeClass& size_class, bool is_busy) {
  constexpr std::size_t largest = 16 * unit_size;
  return is_busy ? std::min(std::size_t{64} * size_class.slot_size, largest) : size_class.slot_size;
}

bool has_room(const Block& block) { return block.free != nullptr || block.carved != block.carve_limit; }

void collect_remote_frees(Block& block) {
  block.free = block.remote;
  block.used = block.used - block.remote_count;
  block.remote = nullptr;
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

Block* LockedHeap::block_with_room(std::size_t bin, Heap* orphans) {
  Block* block = heap_.current[bin];
  if (has_room(*block)) return block;

  const SizeClass& size_class = class_of_bin(bin);
  const bool is_busy = block != &no_block;
  if (!is_busy || block->live_count() > most_live_in_partial(*block)) {
    if (is_busy) {
      detach(*block);
      file(*block);
    }
    block = next_block(size_class, orphans, is_busy);
    if (block == nullptr) return nullptr;
    block->state = BlockState::current;
    block->trigger = 0;
    set_current(size_class, block);
  }
  if (!has_room(*block)) collect_remote_frees(*block);
  return block;
}

void LockedHeap::take_back(Block& block, void* slot) {
  if (!block.is_single()) block.free = block.mark_free(slot, block.free);
  block.used.release(block.used - 1);
  refile(block);
}

void LockedHeap::release_empty_current_blocks() {
  heap_.for_each_current([this](Block& block) {
    if (block.live_count() != 0) return;
    detach(block);
    file(block);
  });
}

void LockedHeap::move_all_blocks_to(LockedHeap& other) {
  heap_.for_each_block([&](Block& block) {
    detach(block);
    block.owner.release(&other.heap_);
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

Block* LockedHeap::next_block(const SizeClass& size_class, Heap* orphans, bool is_busy) {
  if (Block* const block = heap_.partial[size_class.last_bin].pop_front()) return block;

  if (orphans != nullptr && !orphans->partial[size_class.last_bin].empty()) {
    const LockedHeap locked(*orphans);
    if (Block* const block = orphans->partial[size_class.last_bin].pop_front()) {
      block->owner.release(&heap_);
      return block;
    }
  }

  Block* const block = block_store::create(size_class, block_size_for(size_class, is_busy));
  if (block == nullptr) return nullptr;
  claim(*block);
  // A class that has filled one block is likely to fill this one, and small slots touch every page.
  if (is_busy && block->untouched && block->slot_size <= fine_max) os::populate(block->start, block->extent);
  return block;
}

void LockedHeap::claim(Block& new_block) {
  new_block.in_created_zone = heap_.kind == HeapKind::zone;
  new_block.owner.release(&heap_);
  heap_.account->add(new_block.extent);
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
    emptied_.push_back(block);
  } else if (live <= most_live_in_partial(block)) {
    block.state = BlockState::partial;
    block.trigger = block.remote_count + 1;
    heap_.partial[block.bin].push_back(block);
  } else {
    block.state = BlockState::full;
    block.trigger = block.remote_count + most_live_in_partial(block) + 1;
    heap_.full.push_back(block);
  }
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
