#pragma once

#include <cstdint>

#include "sizing/alignment.h"

namespace ivarfit::sizing {

/// How far the runtime moves a class's ivars when its superclass is larger than the compiler saw.
/// They move as one block, so the distance keeps the strictest of their alignments; they never move back.
constexpr std::uint64_t ivar_slide(std::uint64_t instance_start, std::uint64_t superclass_unaligned_size,
                                   std::uint64_t largest_ivar_alignment) {
  if (instance_start >= superclass_unaligned_size) return 0;
  return align_up(superclass_unaligned_size - instance_start, largest_ivar_alignment);
}

}  // namespace ivarfit::sizing
