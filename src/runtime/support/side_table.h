#pragma once

#include <array>
#include <unordered_map>

#include "runtime/support/locks.h"

namespace ivarfit::runtime {

/// What the runtime knows about an object beyond its isa. Each kind of table has a StripedLock, and the
/// caller holds the object's stripe of it.
template <typename Entry>
class SideTable {
 public:
  Entry& operator[](const void* object) { return map_of(object)[object]; }

  Entry* find(const void* object) {
    Map& map = map_of(object);
    const auto found = map.find(object);
    return found == map.end() ? nullptr : &found->second;
  }

  void erase(const void* object) {
    Map& map = map_of(object);
    map.erase(object);
    // An empty table holds no memory, so a program's heap statistics show only its own leaks.
    if (map.empty()) Map().swap(map);
  }

  /// The caller holds every stripe.
  template <typename Predicate>
  void erase_if(Predicate should_go) {
    for (auto& [map] : stripes_) {
      for (auto item = map.begin(); item != map.end();)
        item = should_go(item->second) ? map.erase(item) : ++item;
    }
  }

 private:
  using Map = std::unordered_map<const void*, Entry>;
  struct alignas(64) Stripe {
    Map map;
  };

  Map& map_of(const void* object) { return stripes_[stripe_of(object)].map; }

  std::array<Stripe, stripe_count> stripes_;
};

}  // namespace ivarfit::runtime
