#include "malloc/outbox.h"

#include <span>

#include "malloc/fault.h"
#include "malloc/heap.h"

namespace ivarfit::nano {

void Outbox::add(Block& block, void* pointer) {
  if (parcels_[open_parcel_[block.bin]].block != &block) {
    if (parcel_count_ == parcels_.size()) flush();
    open_parcel_[block.bin] = parcel_count_;
    Parcel& opened = parcels_[parcel_count_++];
    opened.first = opened.last = block.mark_free(pointer, nullptr);
    opened.count = 1;
    opened.carved = block.carved;
    opened.block.release(&block);
  } else {
    Parcel& parcel = parcels_[open_parcel_[block.bin]];
    parcel.carved = block.carved;
    parcel.first = block.mark_free(pointer, parcel.first);
    keep_store_order();
    parcel.count = parcel.count + 1;
  }
  size_ += block.slot_size;
  if (size_ >= largest_size) flush();
}

void Outbox::flush() {
  const std::span parcels(parcels_.data(), parcel_count_);
  // Delivery links the last slot anew, which would hide damage to it.
  for (const Parcel& parcel : parcels) {
    const Block* const block = parcel.block;
    if (block != nullptr && !block->is_marked_free(parcel.last)) abort_on_damaged_slot(parcel.last);
  }
  for (std::size_t index = 0; index < parcels.size(); ++index) {
    const Block* const first_block = parcels[index].block;
    if (first_block == nullptr) continue;
    LockedHeap owner = LockedHeap::owning(*first_block);
    for (Parcel& parcel : parcels.subspan(index)) {
      Block* const block = parcel.block;
      if (block == nullptr || block->owner != &owner.heap()) continue;
      parcel.block = nullptr;
      owner.take_back_remote(*block, parcel.first, parcel.last, parcel.count);
    }
  }
  parcel_count_ = 0;
  size_ = 0;
}

}  // namespace ivarfit::nano
