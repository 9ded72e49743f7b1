#include "malloc/mapping_cache.h"

#include <algorithm>

#include "malloc/os.h"

namespace ivarfit::nano {

Extent MappingCache::take(std::size_t size, std::size_t alignment) {
  if (size > largest_mapping) return {};
  Stretch* best = nullptr;
  for (Stretch& stretch : stretches()) {
    const bool fits =
        size <= stretch.size && reinterpret_cast<std::uintptr_t>(stretch.start) % alignment == 0;
    if (fits && (best == nullptr || stretch.size < best->size)) best = &stretch;
  }
  return best != nullptr ? Extent{.start = cut(*best, size), .size = size} : Extent{};
}

void MappingCache::keep(const Extent& extent) {
  Stretch joined{extent.start, extent.size};
  for (std::size_t index = count_; index-- > 0;) {
    const Stretch other = stretches_[index];
    if (other.start + other.size != extent.start && other.start != extent.start + extent.size) continue;
    joined = {std::min(joined.start, other.start), joined.size + other.size};
    cut(stretches_[index], other.size);
  }
  if (count_ == stretches_.size()) purge(1);
  stretches_[count_++] = joined;
  size_ += joined.size;
}

std::size_t MappingCache::purge(std::size_t goal) {
  std::size_t purged = 0;
  while (purged < goal && count_ != 0) {
    Stretch& smallest = *std::ranges::min_element(stretches(), {}, &Stretch::size);
    const std::size_t wanted = goal - purged;
    const std::size_t size = wanted < smallest.size ? sizing::align_up(wanted, unit_size) : smallest.size;
    os::unmap(cut(smallest, size), size);
    purged += size;
  }
  return purged;
}

char* MappingCache::cut(Stretch& stretch, std::size_t size) {
  char* const start = stretch.start;
  stretch = size < stretch.size ? Stretch{start + size, stretch.size - size} : stretches_[--count_];
  size_ -= size;
  return start;
}

}  // namespace ivarfit::nano
