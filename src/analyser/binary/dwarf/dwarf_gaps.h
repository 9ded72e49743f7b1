#pragma once

#include <cstdint>
#include <span>

#include "model/type.h"

// DWARF gives each member an offset. These work out the rest: how far each reaches, and what lies between.
namespace ivarfit::binary {

/// The largest power of two that divides `size`.
std::uint32_t alignment_for(std::uint64_t size);

/// DWARF does not mention [[no_unique_address]]. It shows where a member of an empty class lies over another.
void shrink_overlapped(Type& record, std::span<const std::size_t> empty_members);

/// Puts the fields in layout order. A base lends its tail padding to what follows, and a field of unknown
/// size is taken to reach the next.
void fit_to_neighbours(Type& record);

/// DWARF does not mention packing. It shows where an offset or the size breaks an alignment.
void infer_packing(Type& record);

/// DWARF gives no offset for a virtual base, so one field stands for them all, after the last member.
void add_virtual_bases(Type& record, std::uint32_t word_size);

/// A base that is only declared may have virtual bases, so what follows the last member is not known to be
/// padding.
void add_undescribed_tail(Type& record);

Field vtable_pointer_field(std::uint32_t word_size);

}  // namespace ivarfit::binary
