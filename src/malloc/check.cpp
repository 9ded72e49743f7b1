// The heap invariant checker, behind malloc_zone_check.

#include "malloc/block_map.h"
#include "malloc/fault.h"
#include "malloc/heaps.h"
#include "malloc/inspect.h"

namespace ivarfit::nano {
namespace {

class HeapChecker {
 public:
  explicit HeapChecker(const Heap& heap) : heap_(heap) {}

  bool check() {
    heap_.for_each_current([this](const Block& block) { check_block(block, BlockState::current); });
    heap_.full.for_each([this](const Block& block) { check_block(block, BlockState::full); });
    for (std::size_t bin = 0; bin < bin_count; ++bin) {
      heap_.partial[bin].for_each([&](const Block& block) {
        require(block.bin == bin, block, "is queued for another size class");
        check_block(block, BlockState::partial);
      });
    }
    return is_sound_;
  }

  std::size_t held() const { return held_; }

 private:
  void require(bool condition, const Block& block, const char* fault) {
    if (condition) return;
    complain("the block of %zu-byte slots at %p %s", block.slot_size, block.start, fault);
    is_sound_ = false;
  }

  void check_block(const Block& block, BlockState state) {
    held_ += block.extent;
    require(block.owner == &heap_, block, "is in a heap that does not own it");
    require(block.state == state, block, "is on the wrong list");
    require(find_block(block.start) == &block, block, "is not in the map");
    require(block.capacity * block.slot_size <= block.extent, block, "has more slots than memory");
    require(block.carved <= block.carve_limit, block, "has handed out slots past its end");
    require(block.live_count() >= 0, block, "has had more frees than allocations");
    require(state == BlockState::current || block.trigger > block.remote_count, block,
            "would not notice its last free");
    if (block.is_single()) return;

    require(block.slot_size == class_of_bin(block.bin).slot_size, block, "has the wrong slot size");
    require(find_block(block.start + block.extent - 1) == &block, block, "is only partly in the map");
    check_list(block, block.remote, block.remote_count);
    // Another thread changes its own free lists without the lock.
    if (heap_.kind != HeapKind::thread || &heap_ == ivarfit_private_thread_heap) {
      check_list(block, block.free, static_cast<std::int32_t>(block.carved / block.slot_size) - block.used);
    }
  }

  void check_list(const Block& block, const void* slot, std::int32_t expected_length) {
    std::int32_t length = 0;
    for (; slot != &block && length <= block.capacity; ++length) {
      if (!block.starts_slot(slot) || !block.is_marked_free(slot)) {
        complain("damaged free list: %p was written to after it was freed", slot);
        is_sound_ = false;
        return;
      }
      slot = static_cast<const FreeSlot*>(slot)->next;
    }
    // A thread that a fork cut short may have left a slot uncounted.
    const bool is_explained = block.survived_fork && length >= expected_length && length <= block.capacity;
    require(length == expected_length || is_explained, block, "has a free list of the wrong length");
  }

  const Heap& heap_;
  std::size_t held_ = 0;
  bool is_sound_ = true;
};

}  // namespace

bool check_heaps(const Account* account) {
  reclaim_lost_heaps();
  bool is_sound = true;
  std::size_t held = 0;
  const AllHeapsLocked heaps;
  heaps.for_each_heap(account, [&](const Heap& heap) {
    HeapChecker checker(heap);
    is_sound &= checker.check();
    held += checker.held();
  });
  std::size_t accounted = 0;
  heaps.for_each_account(account, [&](const Account& each) { accounted += each.held; });
  if (held == accounted) return is_sound;
  complain("the blocks hold %zu bytes, but the zones' accounts say %zu", held, accounted);
  return false;
}

}  // namespace ivarfit::nano
