#include "malloc/mapping_cache.h"

#include <algorithm>

#include "malloc/os.h"

namespace ivarfit::nano {

Extent MappingCache::take(std::size_t size, std::size_t alignment) {
  std::size_t best = count_;
  for (std::size_t index = count_; index-- > 0;) {
    const Extent& extent = extents_[index];
    const bool aligned = reinterpret_cast<std::uintptr_t>(extent.start) % alignment == 0;
    if (!aligned || size > extent.size || size <= extent.size / 2) continue;
    if (best == count_ || extent.size < extents_[best].size) best = index;
  }
  return best != count_ ? remove(best) : Extent{};
}

void MappingCache::keep(const Extent& extent) {
  if (count_ == extents_.size()) purge(1);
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
