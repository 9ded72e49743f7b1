#pragma once

#include <cstddef>
#include <new>

#include "malloc/list.h"
#include "malloc/os.h"

namespace ivarfit::nano {

/// Storage for the allocator's own records, apart from users' memory. It is never unmapped, so a stale
/// pointer to a record stays readable. The caller holds a lock.
template <typename T>
class Pool {
 public:
  /// A new record, or a used one as it was given back. Null if memory is exhausted.
  T* take() {
    if (T* const used = spare_.pop_front()) return used;
    if (next_ == end_) {
      void* const slab = os::map(slab_size);
      if (slab == nullptr) return nullptr;
      next_ = static_cast<T*>(slab);
      constexpr std::size_t records = slab_size / sizeof(T);
      end_ = next_ + records;
    }
    return new (next_++) T;
  }

  void give_back(T& record) { spare_.push_front(record); }

 private:
  static constexpr std::size_t slab_size = 65536;
  static_assert(sizeof(T) <= slab_size);

  List<T> spare_;
  T* next_ = nullptr;
  T* end_ = nullptr;
};

}  // namespace ivarfit::nano
