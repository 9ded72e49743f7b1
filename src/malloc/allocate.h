#pragma once

#include <cstddef>

#include "malloc/block_map.h"
#include "malloc/heap.h"

// Allocation in full, behind the fast paths. `zone_heap` is a created zone's heap, or null for the default
// zone. Failure is null, with errno set to ENOMEM.
namespace ivarfit::nano {

enum class Contents : bool { any, zeroes };

void* allocate_in(Heap* zone_heap, std::size_t size, Contents contents = Contents::any);

/// `alignment` is a power of two.
void* allocate_aligned_in(Heap* zone_heap, std::size_t alignment, std::size_t size);

/// realloc: the block stays in its zone.
void* reallocate(void* pointer, std::size_t size);

/// The block in which `pointer` is a live slot, or null.
inline Block* block_of_live(const void* pointer) {
  Block* const block = find_block(pointer);
  return block != nullptr && block->is_live(pointer) ? block : nullptr;
}

inline Heap* zone_heap_of(const Block& block) {
  return block.in_created_zone ? static_cast<Heap*>(block.owner) : nullptr;
}

/// count * size, or on overflow a size that no allocation can have.
inline std::size_t array_size(std::size_t count, std::size_t size) {
  std::size_t product = 0;
  return __builtin_mul_overflow(count, size, &product) ? SIZE_MAX : product;
}

}  // namespace ivarfit::nano
