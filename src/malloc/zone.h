#pragma once

#include <malloc/malloc.h>

#include "malloc/heap.h"

namespace ivarfit::nano {

/// The default zone or a created one: Apple's table of functions, over our heaps.
struct Zone {
  /// First, so that the table's address is the zone's.
  malloc_zone_t table;
  /// Null for the default zone, which has a heap for each thread.
  Heap* heap = nullptr;
  Account account;
  Links<Zone> links;

  /// Registered, and null if memory is exhausted.
  static Zone* create();

  /// False for a custom zone, even one that began as a copy of our table.
  static bool is_ours(const malloc_zone_t& zone) { return zone.reserved1 == &zone; }
  static Zone& from(malloc_zone_t* zone) { return *static_cast<Zone*>(zone->reserved1); }
};

extern Zone default_zone;

Account& account_of(malloc_zone_t* zone);
malloc_zone_t* zone_of(const Block& block);

/// Replaces the zone's name with a copy of `name`, or with null.
void set_zone_name(malloc_zone_t& zone, const char* name);

}  // namespace ivarfit::nano
