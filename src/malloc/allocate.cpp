#include "malloc/allocate.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "malloc/block_store.h"
#include "malloc/fast_path.h"
#include "malloc/fault.h"
#include "malloc/heaps.h"
#include "malloc/zone_list.h"

namespace ivarfit::nano {
namespace {

/// No object may be larger, and below this no rounding overflows.
constexpr std::size_t largest_object = PTRDIFF_MAX;

struct Request {
  std::size_t size;
  std::size_t alignment = quantum;
  Contents contents = Contents::any;
  /// Address space to leave after a large block, for growing in place.
  std::size_t headroom = 0;
};

struct Slot {
  void* start = nullptr;
  std::size_t size = 0;
  bool untouched = false;
};

[[gnu::always_inline]] inline Slot pop_slot(Block& block) {
  const bool untouched = block.untouched && !block.has_free_slot();
  return {block.pop(), block.slot_size, untouched};
}

[[gnu::always_inline]] inline void* cleared(const Slot& slot) {
  return slot.untouched ? slot.start : std::memset(slot.start, 0, slot.size);
}

/// Now and then, lets go of what a thread holds for size classes and threads that it no longer serves.
void tidy_occasionally(Heap& heap) {
  constexpr std::uint32_t refills_between = 1024;
  if (++heap.refill_count % refills_between != 0) return;
  heap.outbox.flush();
  LockedHeap(heap).release_empty_current_blocks(Spare::light_blocks);
}

Slot take_binned_slot(Heap& heap, std::size_t size) {
  if (&heap == ivarfit_private_thread_heap) tidy_occasionally(heap);
  Slot slot;
  const void* next_free = nullptr;
  {
    LockedHeap locked(heap);
    Block* const block = locked.block_with_room(bin_of(size));
    if (block == nullptr) return {};
    next_free = block->free;
    slot = pop_slot(*block);
  }
  if (slot.start == nullptr) abort_on_damaged_slot(next_free);
  return slot;
}

Slot take_single_slot(Heap& heap, const Request& request) {
  const std::size_t size = sizing::good_size(request.size, size_rule());
  Block* const block = block_store::create_single(size, size + request.headroom, request.alignment);
  if (block == nullptr) return {};
  const Slot slot{block->start, size, block->untouched};
  LockedHeap(heap).add_single(*block);
  return slot;
}

Slot take_slot(Heap* heap, const Request& request) {
  reclaim_lost_heaps();
  if (heap == nullptr) heap = thread_heap();
  if (heap == nullptr) heap = &orphan_heap;
  const bool is_binned = request.size <= binned_max && request.alignment <= unit_size;
  return is_binned ? take_binned_slot(*heap, request.size) : take_single_slot(*heap, request);
}

[[gnu::noinline]] void* allocate_slowly(Heap* zone_heap, const Request& request) {
  if (request.size <= largest_object) {
    Slot slot = take_slot(zone_heap, request);
    if (slot.start == nullptr) {
      // Under a limit on address space, what we keep for reuse may be all that stands in the way.
      relieve_pressure(SIZE_MAX);
      slot = take_slot(zone_heap, {.size = request.size, .alignment = request.alignment});
    }
    if (slot.start != nullptr) return request.contents == Contents::zeroes ? cleared(slot) : slot.start;
  }
  errno = ENOMEM;
  return nullptr;
}

[[gnu::noinline]] void* reallocate_unknown(void* pointer, std::size_t size) {
  malloc_zone_t* const zone = find_custom_zone(pointer);
  if (zone == nullptr) abort_on_bad_pointer("realloc", pointer);
  return zone->realloc(zone, pointer, size);
}

void* move_slot(void* pointer, const Block& block, std::size_t size) {
  Heap* const zone_heap = zone_heap_of(block);
  // A large block that grows once will grow again, and copying it at every step would be quadratic.
  const bool is_growing_large = size > binned_max && size > block.slot_size;
  void* const moved = is_growing_large ? allocate_slowly(zone_heap, {.size = size, .headroom = size / 2})
                                       : allocate_in(zone_heap, size);
  // Shrinking cannot fail: the old block will do.
  if (moved == nullptr) return size <= block.slot_size ? pointer : nullptr;
  std::memcpy(moved, pointer, std::min(size, block.slot_size));
  deallocate(pointer);
  return moved;
}

}  // namespace

void* ivarfit_private_allocate(std::size_t size) noexcept {
  if (size <= binned_max) {
    if (void* const slot = ivarfit_private_thread_heap->current[bin_of(size)]->pop()) return slot;
  }
  return allocate_slowly(nullptr, {.size = size});
}

void* ivarfit_private_allocate_zeroed(std::size_t size) noexcept {
  if (size <= binned_max) {
    const Slot slot = pop_slot(*ivarfit_private_thread_heap->current[bin_of(size)]);
    if (slot.start != nullptr) return cleared(slot);
  }
  return allocate_slowly(nullptr, {.size = size, .contents = Contents::zeroes});
}

void* allocate_in(Heap* zone_heap, std::size_t size, Contents contents) {
  if (zone_heap != nullptr) return allocate_slowly(zone_heap, {.size = size, .contents = contents});
  return contents == Contents::zeroes ? allocate_zeroed(size) : allocate(size);
}

void* allocate_aligned_in(Heap* zone_heap, std::size_t alignment, std::size_t size) {
  if (alignment <= unit_size && size <= binned_max) {
    // Blocks start on a unit, and every size rule rounds a multiple of a power of two to another such.
    return allocate_in(zone_heap, sizing::align_up(std::max<std::size_t>(size, 1), alignment));
  }
  return allocate_slowly(zone_heap, {.size = size, .alignment = alignment});
}

void* reallocate(void* pointer, std::size_t size) {
  if (pointer == nullptr) return allocate(size);
  Block* const block = block_of_live(pointer);
  if (block == nullptr) return reallocate_unknown(pointer, size);
  if (size > largest_object) return allocate_slowly(nullptr, {.size = size});

  if (block->is_single() && size > binned_max) {
    const std::size_t rounded = sizing::good_size(size, size_rule());
    if (rounded == block->slot_size) return pointer;
    if (LockedHeap::owning(*block).resize_single(*block, rounded)) return block->start;
  } else if (size <= block->slot_size) {
    // As on Apple's systems, a block shrinks only to half its size or less.
    if (class_of_bin(bin_of(size)).slot_size > block->slot_size / 2) return pointer;
  }
  return move_slot(pointer, *block, size);
}

}  // namespace ivarfit::nano
