// <malloc/malloc.h>. A call on a zone goes through its table, so custom zones and hooks work.

#include <malloc/malloc.h>

#include <bit>
#include <cerrno>

#include "malloc/allocate.h"
#include "malloc/fast_path.h"
#include "malloc/inspect.h"
#include "malloc/zone.h"
#include "malloc/zone_list.h"

namespace ivarfit::nano {
namespace {

/// A custom zone may lack any of them.
template <typename Function>
Function introspector(const malloc_zone_t& zone, Function malloc_introspection_t::* function) {
  return zone.introspect != nullptr ? zone.introspect->*function : nullptr;
}

}  // namespace
}  // namespace ivarfit::nano

namespace nano = ivarfit::nano;

size_t malloc_size(const void* pointer) {
  if (const nano::Block* const block = nano::block_of_live(pointer)) return block->slot_size;
  malloc_zone_t* const zone = nano::find_custom_zone(pointer);
  return zone != nullptr ? zone->size(zone, pointer) : 0;
}

size_t malloc_good_size(size_t size) {
  const ivarfit::sizing::SizeRule& rule = nano::size_rule();
  if (size <= ivarfit::sizing::largest_request) return ivarfit::sizing::good_size(size, rule);
  // Where rounding would overflow, Apple's two allocators differ.
  return rule.allocator == ivarfit::sizing::Allocator::nano ? SIZE_MAX : size;
}

void* reallocf(void* pointer, size_t size) {
  void* const moved = nano::reallocate(pointer, size);
  if (moved == nullptr) nano::deallocate(pointer);
  return moved;
}

boolean_t malloc_claimed_address(void* pointer) {
  bool is_claimed = nano::block_around(pointer) != nullptr;
  nano::for_each_custom_zone(
      [&](malloc_zone_t& zone) { is_claimed |= malloc_zone_claimed_address(&zone, pointer) != 0; });
  return is_claimed;
}

malloc_zone_t* malloc_default_zone() { return &nano::default_zone.table; }

malloc_zone_t* malloc_create_zone(vm_size_t start_size, unsigned /*flags*/) {
  nano::Zone* const zone = start_size <= ivarfit::sizing::largest_request ? nano::Zone::create() : nullptr;
  if (zone != nullptr) return zone->table;
  errno = ENOMEM;
  return nullptr;
}

void malloc_destroy_zone(malloc_zone_t* zone) {
  if (zone == nullptr || zone == malloc_default_zone()) return;
  nano::set_zone_name(*zone, nullptr);
  nano::unregister_zone(*zone);
  zone->destroy(zone);
}

malloc_zone_t* malloc_zone_from_ptr(const void* pointer) {
  const nano::Block* const block = nano::block_of_live(pointer);
  return block != nullptr ? nano::zone_of(*block) : nano::find_custom_zone(pointer);
}

void malloc_set_zone_name(malloc_zone_t* zone, const char* name) { nano::set_zone_name(*zone, name); }

const char* malloc_get_zone_name(malloc_zone_t* zone) { return zone != nullptr ? zone->zone_name : nullptr; }

void malloc_zone_register(malloc_zone_t* zone) { nano::register_zone(*zone); }

void malloc_zone_unregister(malloc_zone_t* zone) { nano::unregister_zone(*zone); }

kern_return_t malloc_get_all_zones(task_t /*task*/, memory_reader_t /*reader*/, vm_address_t** zones,
                                   unsigned* count) {
  const std::span<malloc_zone_t*> all = nano::registered_zones();
  *zones = reinterpret_cast<vm_address_t*>(all.data());
  *count = static_cast<unsigned>(all.size());
  return KERN_SUCCESS;
}

void* malloc_zone_malloc(malloc_zone_t* zone, size_t size) { return zone->malloc(zone, size); }

void* malloc_zone_calloc(malloc_zone_t* zone, size_t count, size_t size) {
  return zone->calloc(zone, count, size);
}

void* malloc_zone_valloc(malloc_zone_t* zone, size_t size) { return zone->valloc(zone, size); }

void* malloc_zone_memalign(malloc_zone_t* zone, size_t alignment, size_t size) {
  const bool is_supported = zone->version >= 5 && zone->memalign != nullptr;
  if (is_supported && alignment >= sizeof(void*) && std::has_single_bit(alignment)) {
    return zone->memalign(zone, alignment, size);
  }
  errno = EINVAL;
  return nullptr;
}

void* malloc_zone_realloc(malloc_zone_t* zone, void* pointer, size_t size) {
  return zone->realloc(zone, pointer, size);
}

void malloc_zone_free(malloc_zone_t* zone, void* pointer) {
  if (pointer != nullptr) zone->free(zone, pointer);
}

unsigned malloc_zone_batch_malloc(malloc_zone_t* zone, size_t size, void** results, unsigned count) {
  return zone->batch_malloc != nullptr ? zone->batch_malloc(zone, size, results, count) : 0;
}

void malloc_zone_batch_free(malloc_zone_t* zone, void** pointers, unsigned count) {
  if (zone->batch_free != nullptr) return zone->batch_free(zone, pointers, count);
  for (void* const pointer : std::span(pointers, count)) malloc_zone_free(zone, pointer);
}

boolean_t malloc_zone_claimed_address(malloc_zone_t* zone, void* pointer) {
  if (pointer == nullptr) return false;
  return zone->version < 10 || zone->claimed_address == nullptr || zone->claimed_address(zone, pointer) != 0;
}

// For all zones, these deal with ours in one step, which is safe while other threads destroy theirs.

size_t malloc_zone_pressure_relief(malloc_zone_t* zone, size_t goal) {
  if (zone != nullptr) {
    return zone->version >= 8 && zone->pressure_relief != nullptr ? zone->pressure_relief(zone, goal) : 0;
  }
  // Our zones share their free memory.
  size_t released = malloc_zone_pressure_relief(malloc_default_zone(), goal);
  nano::for_each_custom_zone([&](malloc_zone_t& custom) {
    if (goal == 0 || released < goal) {
      released += malloc_zone_pressure_relief(&custom, goal == 0 ? 0 : goal - released);
    }
  });
  return released;
}

void malloc_zone_statistics(malloc_zone_t* zone, malloc_statistics_t* statistics) {
  if (zone != nullptr) {
    *statistics = {};
    const auto measure = nano::introspector(*zone, &malloc_introspection_t::statistics);
    if (measure != nullptr) measure(zone, statistics);
    return;
  }
  *statistics = nano::statistics_of(nullptr);
  nano::for_each_custom_zone([&](malloc_zone_t& custom) {
    malloc_statistics_t part;
    malloc_zone_statistics(&custom, &part);
    statistics->blocks_in_use += part.blocks_in_use;
    statistics->size_in_use += part.size_in_use;
    statistics->max_size_in_use += part.max_size_in_use;
    statistics->size_allocated += part.size_allocated;
  });
}

boolean_t malloc_zone_check(malloc_zone_t* zone) {
  if (zone != nullptr) {
    const auto check = nano::introspector(*zone, &malloc_introspection_t::check);
    return check == nullptr || check(zone) != 0;
  }
  bool is_sound = nano::check_heaps(nullptr);
  nano::for_each_custom_zone([&](malloc_zone_t& custom) { is_sound &= malloc_zone_check(&custom) != 0; });
  return is_sound;
}

void malloc_zone_print(malloc_zone_t* zone, boolean_t verbose) {
  if (zone == nullptr) {
    for (size_t index = 0; malloc_zone_t* const each = nano::registered_zone(index); ++index) {
      malloc_zone_print(each, verbose);
    }
  } else if (const auto print = nano::introspector(*zone, &malloc_introspection_t::print)) {
    print(zone, verbose);
  }
}

struct mstats mstats() {
  malloc_statistics_t all{};
  malloc_zone_statistics(nullptr, &all);
  return {.bytes_total = all.size_allocated,
          .chunks_used = all.blocks_in_use,
          .bytes_used = all.size_in_use,
          .bytes_free = all.size_allocated - all.size_in_use};
}

boolean_t ivarfit_malloc_walk(malloc_zone_t* zone, void (*visit)(void* context, void* block, size_t size),
                              void* context) {
  if (zone == nullptr) return nano::walk_live_slots(nullptr, visit, context);
  if (!nano::Zone::is_ours(*zone)) return false;
  return nano::walk_live_slots(&nano::account_of(zone), visit, context);
}

const char* ivarfit_malloc_size_rule() {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are literals.
  return name_of(nano::size_rule().allocator).data();
}
