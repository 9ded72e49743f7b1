#pragma once

#include <cstddef>

#include "malloc/bins.h"
#include "malloc/block.h"
#include "malloc/lock.h"

// Where every heap's blocks come from and go back to. A new block has no owner; null means that memory is
// exhausted.
namespace ivarfit::nano::block_store {

/// `size` is rounded up to whole units.
Block* create(const SizeClass& size_class, std::size_t size);

/// A block whose one slot is already in use. It can grow in place to `room` bytes.
Block* create_single(std::size_t slot_size, std::size_t room, std::size_t alignment);

/// Changes the size of a single block without copying it, if it can. The block may move.
bool resize_single(Block& block, std::size_t slot_size);

void release(Block& block);

/// Returns free memory to the system until `goal` bytes have gone, or all. Gives the bytes that went.
std::size_t purge(std::size_t goal);

/// While it is held, no block is created, resized or released.
Lock& lock();

}  // namespace ivarfit::nano::block_store
