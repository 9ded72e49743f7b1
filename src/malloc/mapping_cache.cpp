#include "malloc/mapping_cache.h"

#include <algorithm>

#include "malloc/os.h"

namespace ivarfit::nano {

Extent MappingCache::take(std::size_t size, std::size_t alignment) {
  for (std::size_t index = count_; index-- > 0;) {
    const Extent& extent = extents_[index];
    const bool aligned = reinterpret_cast<std::uintptr_t>(extent.start) % alignment == 0;
    if (aligned && size <= extent.size && extent.size / 2 <= size) return remove(index);
  }
  return {};
}

void MappingCache::keep(const Extent& extent) {
  while (count_ == extents_.size() || size_ + extent.size > largest_total) purge(1);
  extents_[count_++] = extent;
  size_ += extent.size;
}

std::size_t MappingCache::purge(std::size_t goal) {
  std::size_t purged = 0;
  while (purged < goal && count_ != 0) {
    const Extent oldest = remove(0);
    os::unmap(oldest.start, oldest.size);
    purged += oldest.size;
  }
  return purged;
}

Extent MappingCache::remove(std::size_t index) {
  const Extent extent = extents_[index];
  std::copy(extents_.begin() + index + 1, extents_.begin() + count_, extents_.begin() + index);
  --count_;
  size_ -= extent.size;
  return extent;
}

}  // namespace ivarfit::nano
