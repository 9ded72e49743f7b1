// Calls that tell Apple's allocator what a block is for. Neither a type nor being purgeable changes a size.

#include <malloc/malloc.h>

#include <atomic>
#include <cstdlib>

void* malloc_type_malloc(size_t size, malloc_type_id_t /*type*/) { return std::malloc(size); }

void* malloc_type_calloc(size_t count, size_t size, malloc_type_id_t /*type*/) {
  return std::calloc(count, size);
}

void* malloc_type_realloc(void* pointer, size_t size, malloc_type_id_t /*type*/) {
  return std::realloc(pointer, size);
}

void* malloc_type_valloc(size_t size, malloc_type_id_t /*type*/) { return valloc(size); }

void* malloc_type_aligned_alloc(size_t alignment, size_t size, malloc_type_id_t /*type*/) {
  return std::aligned_alloc(alignment, size);
}

int malloc_type_posix_memalign(void** result, size_t alignment, size_t size, malloc_type_id_t /*type*/) {
  return posix_memalign(result, alignment, size);
}

void malloc_type_free(void* pointer, malloc_type_id_t /*type*/) { std::free(pointer); }

void* malloc_type_zone_malloc(malloc_zone_t* zone, size_t size, malloc_type_id_t /*type*/) {
  return malloc_zone_malloc(zone, size);
}

void* malloc_type_zone_calloc(malloc_zone_t* zone, size_t count, size_t size, malloc_type_id_t /*type*/) {
  return malloc_zone_calloc(zone, count, size);
}

void* malloc_type_zone_realloc(malloc_zone_t* zone, void* pointer, size_t size, malloc_type_id_t /*type*/) {
  return malloc_zone_realloc(zone, pointer, size);
}

void* malloc_type_zone_valloc(malloc_zone_t* zone, size_t size, malloc_type_id_t /*type*/) {
  return malloc_zone_valloc(zone, size);
}

void* malloc_type_zone_memalign(malloc_zone_t* zone, size_t alignment, size_t size,
                                malloc_type_id_t /*type*/) {
  return malloc_zone_memalign(zone, alignment, size);
}

void malloc_type_zone_free(malloc_zone_t* zone, void* pointer, malloc_type_id_t /*type*/) {
  malloc_zone_free(zone, pointer);
}

malloc_zone_t* malloc_default_purgeable_zone() {
  static constinit std::atomic<malloc_zone_t*> purgeable = nullptr;
  malloc_zone_t* existing = purgeable;
  if (existing != nullptr) return existing;
  malloc_zone_t* const made = malloc_create_zone(0, 0);
  if (made == nullptr) return nullptr;
  malloc_set_zone_name(made, "DefaultPurgeableMallocZone");
  if (purgeable.compare_exchange_strong(existing, made)) return made;
  malloc_destroy_zone(made);
  return existing;
}

// The system may purge such a block, but need not. This one never does.
void malloc_make_purgeable(void* /*pointer*/) {}

int malloc_make_nonpurgeable(void* /*pointer*/) { return 0; }
