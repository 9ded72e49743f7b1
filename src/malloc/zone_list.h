#pragma once

#include <malloc/malloc.h>

#include <span>

// The registered zones: the default one, created ones, and custom ones that a program implements itself.
namespace ivarfit::nano {

/// False if memory is exhausted.
bool register_zone(malloc_zone_t& zone);
void unregister_zone(malloc_zone_t& zone);

/// The default zone comes first. The array stays readable, but changes as zones come and go.
std::span<malloc_zone_t*> registered_zones();

/// These two give null past the end.
malloc_zone_t* registered_zone(std::size_t index);
malloc_zone_t* custom_zone(std::size_t index);

/// No lock is held during `visit`, which runs the program's own code.
void for_each_custom_zone(auto visit) {
  for (std::size_t index = 0; malloc_zone_t* const zone = custom_zone(index); ++index) visit(*zone);
}

/// The custom zone that claims `pointer`, or null. Takes constant time when there are none.
malloc_zone_t* find_custom_zone(const void* pointer);

}  // namespace ivarfit::nano
