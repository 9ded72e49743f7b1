#pragma once

#include <cstddef>
#include <cstdint>

#include "malloc/list.h"
#include "malloc/relaxed.h"

namespace ivarfit::nano {

class Heap;
struct Chunk;

/// The first 16 bytes of a freed slot. A live slot has no header.
struct [[gnu::may_alias]] FreeSlot {
  /// The next freed slot. The last one points to its block's record, which unlike null is cheap to prefetch.
  void* next;
  /// Binds the link, the slot's address and the block's key. A good mark at free is a double free; a bad
  /// one at allocation is damage.
  std::uintptr_t mark;
};

enum class BlockState : std::uint8_t {
  current,  ///< Its heap allocates from it.
  partial,  ///< It has enough free slots to be worth a turn as current.
  full,
};

/// The record of a run of memory cut into slots of one size. A large allocation is a block of one slot.
///
/// Only the owning thread touches `free`, `carved` and `used`, with no lock. Other threads add to `remote`
/// under the owner's lock. The owner's stores are ordered so that `used` is never too low: whoever sees
/// no live slot may release the block, and a thread lost in a fork leaks at most one slot.
struct alignas(64) Block {
  // Other threads read this cache line on every free, so the owner's fast path does not write to it.
  char* start = nullptr;
  /// New for each use of the memory, so that old marks mean nothing.
  std::uintptr_t key = 0;
  /// Odd, and just over 2^64 / slot_size. Times this, the offsets of slots wrap to small numbers in their
  /// order, and the offsets between them to numbers no less than this.
  std::uint64_t reciprocal = 0;
  Relaxed<Heap*> owner;
  std::size_t slot_size = 0;
  /// The bytes of memory that the block holds.
  std::size_t extent = 0;
  /// Null for a block with a mapping of its own.
  Chunk* chunk = nullptr;
  std::int32_t capacity = 0;
  /// The size class; 0 for a block of one slot.
  std::uint8_t bin = 0;
  /// Whether slots that were never handed out hold zeroes.
  bool untouched = false;
  bool in_created_zone = false;
  /// Whether a thread that was lost in a fork may have been using it.
  bool survived_fork = false;

  alignas(64) void* free = this;
  /// Slots are cut off in address order as needed: those at offsets below this have been handed out.
  Relaxed<std::uint32_t> carved;
  /// Raised a step at a time, so that the heap looks for freed slots before it touches more pages.
  std::uint32_t carve_limit = 0;
  /// `carved` times `reciprocal`.
  std::uint64_t scaled_carved = 0;
  /// Carved slots that are not on `free`.
  Relaxed<std::int32_t> used;
  /// A free that leaves `used` below this changes the block's state, and so takes the lock.
  Relaxed<std::int32_t> trigger;

  void* remote = this;
  std::int32_t remote_count = 0;
  BlockState state = BlockState::full;
  Links<Block> links;

  bool is_single() const { return bin == 0; }
  bool has_free_slot() const { return free != this; }
  std::uint32_t end_of_slots() const { return static_cast<std::uint32_t>(capacity * slot_size); }
  /// The caller holds the owner's lock.
  std::int32_t live_count() const { return used.acquire() - remote_count; }

  std::size_t offset_of(const void* pointer) const {
    return reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(start);
  }

  bool starts_slot_below(const void* pointer, std::uint32_t limit) const {
    const std::size_t offset = offset_of(pointer);
    return offset < limit && offset * reciprocal < reciprocal;
  }
  bool starts_slot(const void* pointer) const { return starts_slot_below(pointer, carved); }

  std::uintptr_t mark_for(const void* slot, const void* next) const {
    return (key + reinterpret_cast<std::uintptr_t>(slot)) ^ reinterpret_cast<std::uintptr_t>(next);
  }

  /// May read a live slot while its user writes to it: whatever it sees there is no mark.
  __attribute__((no_sanitize("thread"))) bool is_marked_free(const void* pointer) const {
    const auto* const slot = static_cast<const FreeSlot*>(pointer);
    return slot->mark == mark_for(slot, slot->next);
  }

  bool is_live(const void* pointer) const {
    return starts_slot(pointer) && (is_single() || !is_marked_free(pointer));
  }

  FreeSlot* mark_free(void* pointer, void* next) const {
    auto* const slot = static_cast<FreeSlot*>(pointer);
    const std::uintptr_t mark = mark_for(slot, next);
    slot->next = next;
    slot->mark = mark;
    keep_store_order();
    return slot;
  }

  /// A freed slot, or else a new one. Null if there is neither, or if the free list is damaged.
  [[gnu::always_inline]] void* pop() {
    if (has_free_slot()) [[likely]] {
      auto* const slot = static_cast<FreeSlot*>(free);
      void* const next = slot->next;
      if (slot->mark != mark_for(slot, next)) [[unlikely]] {
        return nullptr;
      }
      used = used + 1;
      keep_store_order();
      free = next;
      keep_store_order();
      slot->mark = 0;
      // In a large heap the next slot was freed long ago.
      __builtin_prefetch(next);
      return slot;
    }
    const std::uint32_t offset = carved;
    if (offset == carve_limit) [[unlikely]] {
      return nullptr;
    }
    char* const slot = start + offset;
    const auto end = static_cast<std::uint32_t>(offset + slot_size);
    used = used + 1;
    keep_store_order();
    carved = end;
    scaled_carved = end * reciprocal;
    if (slot == nullptr) __builtin_unreachable();
    return slot;
  }

  /// The owner's free. Declines a bad pointer, and a free that changes the block's state.
  [[gnu::always_inline]] bool try_push(void* pointer) {
    // starts_slot in one comparison. It is exact for any address within 64 TiB of the block.
    if (offset_of(pointer) * reciprocal >= scaled_carved) [[unlikely]] {
      return false;
    }
    const std::int32_t remaining = used - 1;
    if (remaining < trigger || is_marked_free(pointer)) [[unlikely]] {
      return false;
    }
    free = mark_free(pointer, free);
    used.release(remaining);
    return true;
  }
};
static_assert(sizeof(Block) == 128);

}  // namespace ivarfit::nano
