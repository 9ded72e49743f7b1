#pragma once

#include <malloc/malloc.h>

#include "malloc/heap.h"

// Looking at whole zones. A null account means all of them. The caller holds no lock.
namespace ivarfit::nano {

using BlockVisitor = void (*)(void* context, void* block, std::size_t size);

malloc_statistics_t statistics_of(const Account* account);

/// False if there is no memory for the list of live slots.
bool walk_live_slots(const Account* account, BlockVisitor visit, void* context);

/// The block whose memory includes `pointer`, or null. It may search every block.
const Block* block_around(const void* pointer);

/// Tests every invariant that running threads cannot disturb, and complains of each block that breaks one.
bool check_heaps(const Account* account);

}  // namespace ivarfit::nano
