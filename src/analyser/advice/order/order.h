#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/model.h"

// The smallest order of a type's fields, reached with the fewest moves.
namespace ivarfit::advice {

/// What may be done with some fields, and where they start.
struct Constraints {
  Target target;
  Packing packing;
  /// In their present order.
  std::span<const Field> fields;
  /// Where each block ends, ascending. A field stays in its block, and a block ends on a whole byte.
  /// Fields after the last block stay where they are.
  std::vector<std::size_t> block_ends;
  /// The compiler sorts fields from here on, so those that do not move must come after all the others.
  std::size_t sorted_from = SIZE_MAX;
  /// Fields that have to be written anew in any case, so that moving them is free. Ascending.
  std::vector<std::size_t> new_fields;
  /// Runs of neighbours that have to stay side by side, in any order.
  std::vector<std::vector<std::size_t>> groups;
  /// Fields that have to keep their order among themselves, since objects are released in it. Ascending.
  std::vector<std::size_t> objects;
  /// Where the compiler starts, and where the superclass really ends: the runtime slides past that.
  std::uint64_t start = 0;
  std::uint64_t inherited = 0;
  /// Sizes that round up to the same multiple of this are equally good.
  std::uint64_t size_step = 1;
};

struct Order {
  /// Indexes into Constraints::fields.
  std::vector<std::size_t> indexes;
  /// By index into Constraints::fields. The rest keep their relative order.
  std::vector<bool> moved;
  /// The end of the last field after the slide, rounded up to Constraints::size_step.
  std::uint64_t size = 0;
  /// Each search gives up after a fixed amount of work. These say that it ran to its end.
  bool proved_smallest = true;
  bool proved_fewest_moves = true;
};

/// Moves nothing unless that makes it smaller. If the smallest size is above `worthwhile`, the caller has no
/// use for it, and gets some order above that size.
Order smallest_order(const Constraints& constraints, std::uint64_t worthwhile = UINT64_MAX);

}  // namespace ivarfit::advice
