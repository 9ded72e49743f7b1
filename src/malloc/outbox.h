#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "malloc/bins.h"
#include "malloc/block.h"

namespace ivarfit::nano {

/// Freed slots of one block, linked and marked, on their way to its owner.
struct Parcel {
  /// Null once delivered.
  Relaxed<Block*> block;
  FreeSlot* first = nullptr;
  FreeSlot* last = nullptr;
  Relaxed<std::int32_t> count;
  /// The block's `carved` when last read. Reading it on each free would take the owner's cache line away.
  std::uint32_t carved = 0;
};

/// Gathers one thread's frees of other threads' slots, so that many share one turn of the owner's lock.
class Outbox {
 public:
  /// Adds to the block's open parcel. Declines if there is none, or if the pointer needs a closer look.
  [[gnu::always_inline]] bool try_add(const Block& block, void* pointer) {
    Parcel& parcel = parcels_[open_parcel_[block.bin]];
    const std::size_t size = size_ + block.slot_size;
    if (parcel.block != &block || size >= largest_size || !block.starts_slot_below(pointer, parcel.carved) ||
        block.is_marked_free(pointer)) [[unlikely]] {
      return false;
    }
    size_ = size;
    parcel.first = block.mark_free(pointer, parcel.first);
    keep_store_order();
    parcel.count = parcel.count + 1;
    return true;
  }

  /// `pointer` is a live slot of `block`. The caller holds no lock, here and in flush.
  void add(Block& block, void* pointer);
  void flush();

  /// Safe from another thread that holds every heap's lock.
  void for_each_parcel(auto visit) const {
    for (const Parcel& parcel : parcels_) {
      if (const Block* const block = parcel.block.acquire()) visit(*block, parcel.count);
    }
  }

 private:
  /// This and the number of parcels bound what an idle thread can keep from its owners.
  static constexpr std::size_t largest_size = 32768;

  std::array<Parcel, 32> parcels_;
  std::array<std::uint8_t, bin_count> open_parcel_{};
  std::uint8_t parcel_count_ = 0;
  std::size_t size_ = 0;
};

}  // namespace ivarfit::nano
