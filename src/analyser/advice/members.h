#pragma once

#include <cstdint>
#include <span>

#include "model/model.h"

// A type's own fields, apart from what C++ puts before them.
namespace ivarfit::advice {

/// A C++ record's bases and vtable pointer come first, and are not the author's to place.
std::size_t count_bases(const Type& type);

/// How many of the last fields must stay last. An array must, whatever size it is declared with, since code
/// often allocates more and runs past its end. So must what a Swift macro appends.
std::size_t count_fixed_last(std::span<const Field> fields);

/// Places a record's members from `start`, the first one's offset. The compiler may start sooner, in a base's
/// tail padding, which makes nothing larger.
void lay_out_members(Type& record, std::size_t bases, std::uint64_t start, Target target);

/// Whether the compiler's placement of `type` can be replayed, so that another order of it can be too.
bool can_be_reordered(const Type& type, Target target);

}  // namespace ivarfit::advice
