#pragma once

#include <cstdint>

#include "runtime/objects/isa.h"

// Counting for every case that the isa alone cannot handle: a count that has overflowed it, an object with a
// raw isa, and retains made during -dealloc.
namespace ivarfit::runtime {

/// Either isa bit may mean an entry in the count table. A deallocating object cannot use has_sidetable_rc,
/// which would make it look alive, so it borrows the bit for weak references.
inline constexpr std::uint64_t side_count_flags = isa_layout.has_sidetable_rc | isa_layout.weakly_referenced;

enum class WhenDeallocating : std::uint8_t { retain_anyway, fail };

bool retain_with_side_table(id object, WhenDeallocating policy);

/// Whether that was the last reference. As on a device, an unmatched release during -dealloc is ignored.
bool release_with_side_table(id object);

std::uint64_t count_with_side_table(id object);

/// Warns if a reference that was taken during -dealloc outlives the object.
void erase_side_count(id object);

}  // namespace ivarfit::runtime
