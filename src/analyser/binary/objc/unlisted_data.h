#pragma once

#include <cstdint>

#include "model/type.h"

namespace ivarfit::binary {

/// A class may have bytes of its own that its ivar list does not mention, or no list at all. They are data,
/// so they become one field, and do not pass for padding.
void add_unlisted_data(Type& type, std::uint64_t word_size);

}  // namespace ivarfit::binary
