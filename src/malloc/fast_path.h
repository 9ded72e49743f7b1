#pragma once

#include <atomic>
#include <cstddef>
#include <cstring>

#include "malloc/bins.h"
#include "malloc/block_map.h"
#include "malloc/heaps.h"

// The default zone's malloc, calloc and free, for inlining into this library and into the object runtime.
// They make every check that the C functions make, and mix freely with them. The layout that they read is
// private to one release.
namespace ivarfit::nano {

extern "C" {
[[gnu::visibility("default")]] void* ivarfit_private_allocate(std::size_t size) noexcept;
[[gnu::visibility("default")]] void* ivarfit_private_allocate_zeroed(std::size_t size) noexcept;
[[gnu::visibility("default")]] void ivarfit_private_deallocate(void* pointer, Block* guess) noexcept;
}

/// The largest request that try_allocate_zeroed takes.
inline constexpr std::size_t nano_max = sizing::ios_limits.nano_max;

/// Before a tail call, makes the failed checks share one jump to it. With a far jump each, free would not fit
/// in two cache lines.
[[gnu::always_inline]] inline void keep_branches_short() {
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

/// Clears one to four times `width` bytes, with four stores that may overlap.
template <std::size_t width>
[[gnu::always_inline]] inline void clear_in_four(void* slot, std::size_t size) {
  char* const bytes = static_cast<char*>(slot);
  const std::size_t last = size - width;
  const std::size_t second = last < width ? last : width;
  std::memset(bytes, 0, width);
  std::memset(bytes + second, 0, width);
  std::memset(bytes + last - second, 0, width);
  std::memset(bytes + last, 0, width);
}

/// A zeroed slot for a request of at most nano_max, with no call at all. Null means: use allocate_zeroed.
[[gnu::always_inline]] inline void* try_allocate_zeroed(std::size_t size) noexcept {
  Block& block = *ivarfit_private_thread_heap->current[fine_bin_of(size)];
  void* const slot = block.pop();
  if (slot == nullptr) [[unlikely]] {
    return nullptr;
  }
  // Programs mix sizes, and a wrongly predicted branch costs more than spare stores, so there is only one.
  if (size <= 64) {
    clear_in_four<16>(slot, block.slot_size);
  } else {
    clear_in_four<nano_max / 4>(slot, block.slot_size);
  }
  return slot;
}

/// calloc(1, size), for any size.
[[gnu::always_inline]] inline void* allocate_zeroed(std::size_t size) noexcept {
  if (size <= nano_max) [[likely]] {
    if (void* const slot = try_allocate_zeroed(size)) [[likely]] {
      return slot;
    }
  }
  return ivarfit_private_allocate_zeroed(size);
}

/// A slot for a small request, with no call at all. Null means: use allocate.
[[gnu::always_inline]] inline void* try_allocate(std::size_t size) noexcept {
  if (size > fine_max) [[unlikely]] {
    return nullptr;
  }
  return ivarfit_private_thread_heap->current[fine_bin_of(size)]->pop();
}

/// malloc(size).
[[gnu::always_inline]] inline void* allocate(std::size_t size) noexcept {
  if (void* const slot = try_allocate(size)) [[likely]] {
    return slot;
  }
  keep_branches_short();
  return ivarfit_private_allocate(size);
}

/// free(pointer), for null or a block of any size, zone and thread.
[[gnu::always_inline]] inline void deallocate(void* pointer) noexcept {
  Block* const block = guess_block(pointer);
  if (block != nullptr && block->owner == ivarfit_private_thread_heap && block->try_push(pointer))
      [[likely]] {
    return;
  }
  keep_branches_short();
  ivarfit_private_deallocate(pointer, block);
}

}  // namespace ivarfit::nano
