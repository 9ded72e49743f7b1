// The frees that the fast path declines: another thread's or a zone's slot, one that changes its block's
// state, and misuse.

#include "malloc/fast_path.h"
#include "malloc/fault.h"
#include "malloc/heaps.h"
#include "malloc/zone_list.h"

namespace ivarfit::nano {
namespace {

void deallocate_unknown(void* pointer) {
  malloc_zone_t* const zone = find_custom_zone(pointer);
  if (zone == nullptr) abort_on_bad_pointer("free", pointer);
  zone->free(zone, pointer);
}

[[gnu::noinline]] void deallocate_slowly(void* pointer, const Block* guess) {
  Block* const block = find_block(pointer);
  if (block == nullptr || !block->is_live(pointer)) return deallocate_unknown(pointer);
  if (block != guess && block->owner == ivarfit_private_thread_heap && block->try_push(pointer)) return;

  // A zone can be destroyed at any time, so its slots must not wait in an outbox.
  if (block->is_single() || block->in_created_zone || block->owner == ivarfit_private_thread_heap) {
    return LockedHeap::owning(*block).take_back(*block, pointer);
  }
  if (Heap* const heap = thread_heap_if_worthwhile()) return heap->outbox.add(*block, pointer);
  FreeSlot* const slot = block->mark_free(pointer, nullptr);
  LockedHeap::owning(*block).take_back_remote(*block, slot, slot, 1);
}

}  // namespace

void ivarfit_private_deallocate(void* pointer, Block* guess) noexcept {
  if (pointer == nullptr) return;
  Heap* const heap = ivarfit_private_thread_heap;
  if (guess != nullptr && guess->owner != heap && heap->outbox.try_add(*guess, pointer)) return;
  deallocate_slowly(pointer, guess);
}

}  // namespace ivarfit::nano
