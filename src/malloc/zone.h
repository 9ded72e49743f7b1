#pragma once

#include <malloc/malloc.h>

#include "malloc/heap.h"

namespace ivarfit::nano {

/// The default zone or a created one: Apple's table of functions, over our heaps.
struct Zone {
  /// On a page of its own. Apple's tables are read-only, so code that hooks one protects its page afterwards.
  malloc_zone_t* table = nullptr;
  /// Null for the default zone, which has a heap for each thread.
  Heap* heap = nullptr;
  Account account;
  Links<Zone> links;

  /// Registered, and null if memory is exhausted.
  static Zone* create();

  /// False for a custom zone, even one that began as a copy of our table.
  static bool is_ours(const malloc_zone_t& zone) { return zone.reserved1 == &zone; }
  static Zone& from(malloc_zone_t* zone) { return *static_cast<Zone*>(zone->reserved2); }
};

#ifdef __x86_64__
inline constexpr std::size_t largest_page_size = 4096;
#else
inline constexpr std::size_t largest_page_size = 65536;
#endif

struct alignas(largest_page_size) TablePage {
  malloc_zone_t table;
};

extern TablePage default_zone;

Account& account_of(malloc_zone_t* zone);
malloc_zone_t* zone_of(const Block& block);

/// Replaces the zone's name with a copy of `name`, or with null.
void set_zone_name(malloc_zone_t& zone, const char* name);

}  // namespace ivarfit::nano
