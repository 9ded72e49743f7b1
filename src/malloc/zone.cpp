#include "malloc/zone.h"

#include <sys/mman.h>

#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <utility>

#include "malloc/allocate.h"
#include "malloc/fast_path.h"
#include "malloc/inspect.h"
#include "malloc/os.h"
#include "malloc/pool.h"
#include "malloc/zone_list.h"

namespace ivarfit::nano {
namespace {

constinit Pool<Zone> zone_records;
constinit Zone default_record{.table = &default_zone.table};

Heap* heap_of(malloc_zone_t* zone) { return Zone::from(zone).heap; }

std::size_t zone_size(malloc_zone_t* zone, const void* pointer) {
  const Block* const block = block_of_live(pointer);
  return block != nullptr && zone_heap_of(*block) == heap_of(zone) ? block->slot_size : 0;
}

boolean_t zone_claimed_address(malloc_zone_t* zone, void* pointer) {
  const Block* const block = block_around(pointer);
  return block != nullptr && zone_heap_of(*block) == heap_of(zone);
}

void* zone_malloc(malloc_zone_t* zone, std::size_t size) { return allocate_in(heap_of(zone), size); }

void* zone_calloc(malloc_zone_t* zone, std::size_t count, std::size_t size) {
  return allocate_in(heap_of(zone), array_size(count, size), Contents::zeroes);
}

void* zone_memalign(malloc_zone_t* zone, std::size_t alignment, std::size_t size) {
  if (std::has_single_bit(alignment)) return allocate_aligned_in(heap_of(zone), alignment, size);
  errno = EINVAL;
  return nullptr;
}

void* zone_valloc(malloc_zone_t* zone, std::size_t size) {
  return zone_memalign(zone, os::page_size(), size);
}

void* zone_realloc(malloc_zone_t* zone, void* pointer, std::size_t size) {
  return pointer != nullptr ? reallocate(pointer, size) : zone_malloc(zone, size);
}

void zone_free(malloc_zone_t* /*zone*/, void* pointer) { deallocate(pointer); }

unsigned zone_batch_malloc(malloc_zone_t* zone, std::size_t size, void** results, unsigned count) {
  for (unsigned index = 0; index < count; ++index) {
    results[index] = zone_malloc(zone, size);
    if (results[index] == nullptr) return index;
  }
  return count;
}

void zone_batch_free(malloc_zone_t* /*zone*/, void** pointers, unsigned count) {
  // Backwards, so that the next batch gets the slots in the same order.
  while (count-- > 0) deallocate(pointers[count]);
}

void zone_destroy(malloc_zone_t* zone) {
  if (heap_of(zone) == nullptr) return;
  unregister_zone(*zone);
  set_zone_name(*zone, nullptr);
  destroy_zone_heap(*heap_of(zone));
  const std::lock_guard guard(zone_list_lock());
  zone_records.give_back(Zone::from(zone));
}

kern_return_t zone_enumerate(task_t task, void* context, unsigned type_mask, vm_address_t zone,
                             memory_reader_t /*reader*/, vm_range_recorder_t recorder) {
  if ((type_mask & MALLOC_PTR_IN_USE_RANGE_TYPE) == 0) return KERN_SUCCESS;
  auto record = [&](vm_range_t range) { recorder(task, context, MALLOC_PTR_IN_USE_RANGE_TYPE, &range, 1); };
  const BlockVisitor visit = [](void* closure, void* block, std::size_t size) {
    (*static_cast<decltype(record)*>(closure))({reinterpret_cast<vm_address_t>(block), size});
  };
  const Account& account = account_of(reinterpret_cast<malloc_zone_t*>(zone));
  return walk_live_slots(&account, visit, &record) ? KERN_SUCCESS : KERN_FAILURE;
}

void zone_print(malloc_zone_t* zone, boolean_t verbose) {
  const malloc_statistics_t statistics = statistics_of(&account_of(zone));
  std::printf("%s at %p: %u blocks in use, %zu bytes in use, %zu bytes held\n",
              zone->zone_name != nullptr ? zone->zone_name : "Unnamed zone", static_cast<void*>(zone),
              statistics.blocks_in_use, statistics.size_in_use, statistics.size_allocated);
  if (verbose == 0) return;
  const BlockVisitor print = [](void*, void* block, std::size_t size) {
    std::printf("  %p %zu\n", block, size);
  };
  walk_live_slots(&account_of(zone), print, nullptr);
}

constinit malloc_introspection_t introspection{
    .enumerator = zone_enumerate,
    .good_size = [](malloc_zone_t*, std::size_t size) { return malloc_good_size(size); },
    .check = [](malloc_zone_t* zone) -> boolean_t { return check_heaps(&account_of(zone)); },
    .print = zone_print,
    .statistics = [](malloc_zone_t* zone,
                     malloc_statistics_t* statistics) { *statistics = statistics_of(&account_of(zone)); },
};

constexpr malloc_zone_t table_of(Zone& zone, malloc_zone_t* address, const char* name) {
  return {
      .reserved1 = address,
      .reserved2 = &zone,
      .size = zone_size,
      .malloc = zone_malloc,
      .calloc = zone_calloc,
      .valloc = zone_valloc,
      .free = zone_free,
      .realloc = zone_realloc,
      .destroy = zone_destroy,
      .zone_name = name,
      .batch_malloc = zone_batch_malloc,
      .batch_free = zone_batch_free,
      .introspect = &introspection,
      .version = 10,
      .memalign = zone_memalign,
      .free_definite_size = [](malloc_zone_t*, void* pointer, std::size_t) { deallocate(pointer); },
      .pressure_relief = [](malloc_zone_t*,
                            std::size_t goal) { return relieve_pressure(goal != 0 ? goal : SIZE_MAX); },
      .claimed_address = zone_claimed_address,
  };
}

}  // namespace

constinit TablePage default_zone{.table = table_of(default_record, &default_zone.table, "DefaultMallocZone")};

Zone* Zone::create() {
  zone_list_lock().lock();
  Zone* const zone = zone_records.take();
  zone_list_lock().unlock();
  if (zone == nullptr) return nullptr;
  // A used record keeps its page.
  auto* const table =
      zone->table != nullptr ? zone->table : static_cast<malloc_zone_t*>(os::map(os::page_size()));
  new (zone) Zone{.table = table, .account = {.zone = table}};
  if (table != nullptr) {
    *table = table_of(*zone, table, nullptr);
    zone->heap = create_zone_heap(zone->account);
  }
  if (zone->heap != nullptr && register_zone(*table)) return zone;

  if (zone->heap != nullptr) destroy_zone_heap(*zone->heap);
  const std::lock_guard guard(zone_list_lock());
  zone_records.give_back(*zone);
  return nullptr;
}

Account& account_of(malloc_zone_t* zone) {
  return heap_of(zone) != nullptr ? Zone::from(zone).account : default_account;
}

malloc_zone_t* zone_of(const Block& block) {
  const Heap* const heap = zone_heap_of(block);
  return heap != nullptr ? heap->account->zone : &default_zone.table;
}

void set_zone_name(malloc_zone_t& zone, const char* name) {
  // The copy lives in the default zone, so that naming a zone does not show in its statistics.
  char* copy = nullptr;
  if (name != nullptr) {
    const std::size_t size = std::strlen(name) + 1;
    copy = static_cast<char*>(allocate(size));
    if (copy == nullptr) return;
    std::memcpy(copy, name, size);
  }
  if (Zone::is_ours(zone)) mprotect(&zone, os::page_size(), PROT_READ | PROT_WRITE);
  const char* const old_name = std::exchange(zone.zone_name, copy);
  if (block_of_live(old_name) != nullptr) deallocate(const_cast<char*>(old_name));
}

}  // namespace ivarfit::nano
