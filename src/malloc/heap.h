#pragma once

#include <malloc/malloc.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>

#include "malloc/bins.h"
#include "malloc/block.h"
#include "malloc/list.h"
#include "malloc/lock.h"
#include "malloc/outbox.h"

namespace ivarfit::nano {

/// The memory that one zone's heaps hold.
struct Account {
  std::atomic<std::size_t> held;
  std::atomic<std::size_t> most_held;
  /// Null for the default zone.
  malloc_zone_t* zone = nullptr;

  void add(std::size_t size);
  void subtract(std::size_t size) { held.fetch_sub(size, std::memory_order_relaxed); }
};

/// The current block of a size class that has none. It has no slots, so the fast path needs no null check.
extern Block no_block;

enum class HeapKind : std::uint8_t {
  thread,   ///< One thread allocates from its current blocks, and frees into all, without the lock.
  lost,     ///< A thread's heap in the child of a fork, where that thread does not exist.
  orphans,  ///< The blocks of threads that have exited. Always used under its lock.
  zone,     ///< A created zone. Always used under its lock.
};

/// A heap's use of one size class.
struct ClassUsage {
  std::uint32_t units_held = 0;
  /// How many more times the current block is given up when it empties. No other thread can take a current
  /// block away, so a thread that may go idle must let go by itself; one that keeps coming back stops.
  std::uint8_t hand_backs_left = 0;
};

/// A set of blocks with one owner. Everything but the fast paths goes through LockedHeap.
class Heap {
 public:
  constexpr Heap() { current.fill(&no_block); }
  constexpr Heap(HeapKind heap_kind, Account& heap_account) : Heap() {
    kind = heap_kind;
    account = &heap_account;
  }

  /// The caller holds the lock. `visit` may take the block out of the heap.
  void for_each_block(auto visit) const {
    for_each_current(visit);
    for (const List<Block>& list : partial) list.for_each(visit);
    full.for_each(visit);
  }

  void for_each_current(auto visit) const {
    for (std::size_t bin = 1; bin < bin_count; ++bin) {
      if (current[bin]->bin == bin) visit(*current[bin]);
    }
  }

  /// By bin: all the bins of a size class point to the same block.
  std::array<Block*, bin_count> current{};
  Outbox outbox;
  std::uint32_t refill_count = 0;

  alignas(64) HeapKind kind = HeapKind::thread;
  Account* account = nullptr;
  Links<Heap> links;

  alignas(64) Lock lock;
  List<Block> full;
  /// By size class, longest waiting first: that block has had the most time to gather free slots.
  std::array<List<Block>, bin_count> partial;
  std::array<ClassUsage, bin_count> usage;
};

enum class Spare : bool { nothing, light_blocks };

/// Holds a heap's lock, and moves its blocks between states. Blocks that fall empty are checked and
/// released after the lock is dropped.
class LockedHeap {
 public:
  explicit LockedHeap(Heap& heap) : heap_(heap) { heap_.lock.lock(); }
  /// The block has a slot that the caller has yet to hand back, so it has an owner.
  static LockedHeap owning(const Block& block);
  LockedHeap(const LockedHeap&) = delete;
  LockedHeap& operator=(const LockedHeap&) = delete;
  ~LockedHeap();

  Heap& heap() const { return heap_; }

  // For the heap's own thread, or for anyone if it has none.

  /// The class's current block, replaced first if it has no slot left. Null if memory is exhausted.
  Block* block_with_room(std::size_t bin);
  void take_back(Block& block, void* slot);
  void release_empty_current_blocks(Spare spare = Spare::nothing);
  void hand_back_empty_current_blocks();
  void move_all_blocks_to(LockedHeap& other);
  /// Releases every block, with its live slots.
  void discard_all_blocks();

  // For any thread.

  void add_single(Block& block);
  bool resize_single(Block& block, std::size_t slot_size);
  void take_back_remote(Block& block, FreeSlot* first, FreeSlot* last, std::int32_t count);
  /// Finds the blocks whose last two slots were freed at once, one by the owner and one by another thread.
  void release_overlooked_blocks();

 private:
  LockedHeap(Heap& heap, std::adopt_lock_t /*locked*/) : heap_(heap) {}

  Block* take_partial_block(std::size_t bin, bool needs_freed_slots);
  Block* create_block(const SizeClass& size_class);
  void make_current(Block& block);
  void hand_back(Block& block);
  void claim(Block& new_block);
  void take_over(Block& block, LockedHeap& from);
  void set_current(const SizeClass& size_class, Block* block);
  void detach(Block& block);
  void file(Block& block);
  void queue(Block& block);
  void refile(Block& block);

  Heap& heap_;
  List<Block> emptied_;
};

}  // namespace ivarfit::nano
