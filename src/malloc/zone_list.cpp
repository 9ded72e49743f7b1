#include "malloc/zone_list.h"

#include <algorithm>
#include <mutex>

#include "malloc/heaps.h"
#include "malloc/os.h"
#include "malloc/zone.h"

namespace ivarfit::nano {
namespace {

/// An array that grows by moving, and leaves the old copy to those who still read it.
class ZoneArray {
 public:
  constexpr ZoneArray() = default;
  constexpr explicit ZoneArray(malloc_zone_t** first) : zones_(first), capacity_(1), count_(1) {}

  std::span<malloc_zone_t*> zones() const { return {zones_, count_}; }
  /// Needs no lock.
  bool empty() const { return count_ == 0; }

  malloc_zone_t* at(std::size_t index) const {
    const std::lock_guard guard(zone_list_lock());
    return index < count_ ? zones_[index] : nullptr;
  }

  bool add(malloc_zone_t& zone) {
    if (count_ == capacity_) {
      const std::size_t capacity = std::max<std::size_t>(2 * capacity_, 512);
      auto** const grown = static_cast<malloc_zone_t**>(os::map(capacity * sizeof(void*)));
      if (grown == nullptr) return false;
      std::ranges::copy(zones(), grown);
      zones_ = grown;
      capacity_ = capacity;
    }
    zones_[count_] = &zone;
    count_ = count_ + 1;
    return true;
  }

  void remove(malloc_zone_t& zone) { count_ = count_ - std::ranges::remove(zones(), &zone).size(); }

 private:
  malloc_zone_t** zones_ = nullptr;
  std::size_t capacity_ = 0;
  Relaxed<std::size_t> count_;
};

constinit malloc_zone_t* first_zone = &default_zone.table;
constinit ZoneArray all_zones(&first_zone);
constinit ZoneArray custom_zones;

}  // namespace

bool register_zone(malloc_zone_t& zone) {
  const std::lock_guard guard(zone_list_lock());
  if (std::ranges::count(all_zones.zones(), &zone) != 0) return true;
  return all_zones.add(zone) && (Zone::is_ours(zone) || custom_zones.add(zone));
}

void unregister_zone(malloc_zone_t& zone) {
  if (&zone == &default_zone.table) return;
  const std::lock_guard guard(zone_list_lock());
  all_zones.remove(zone);
  custom_zones.remove(zone);
}

std::span<malloc_zone_t*> registered_zones() {
  const std::lock_guard guard(zone_list_lock());
  return all_zones.zones();
}

malloc_zone_t* registered_zone(std::size_t index) { return all_zones.at(index); }

malloc_zone_t* custom_zone(std::size_t index) { return custom_zones.at(index); }

malloc_zone_t* find_custom_zone(const void* pointer) {
  if (custom_zones.empty() || pointer == nullptr) return nullptr;
  for (std::size_t index = 0; malloc_zone_t* const zone = custom_zones.at(index); ++index) {
    if (zone->size(zone, pointer) != 0) return zone;
  }
  return nullptr;
}

}  // namespace ivarfit::nano
