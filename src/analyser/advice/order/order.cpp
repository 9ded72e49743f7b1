// The search for a better order.
//
// The usual advice is to sort the fields by alignment. That is not always the smallest order: a class can
// start in the unaligned tail of its superclass, and a field's size need not be a multiple of its alignment.
// It is also a poor thing to ask of an author, since it moves nearly every line where one move would often
// do. So there are two searches. The first finds the smallest size (tight_packing.cpp). The second finds the
// fewest fields that have to move to reach that size (move_search.cpp).
//
// Neither looks at each permutation. Padding depends only on alignments and on sizes modulo the largest
// alignment, so all the pointers of a class are interchangeable, and so are all its booleans. Such a group is
// a "shape" (shapes.h), and the searches choose among a handful of shapes instead of hundreds of fields.
//
// Both searches are exponential at worst, so each stops after a fixed amount of work and says so. The first
// then keeps the best order so far, and the second falls back on rules of thumb (move_heuristics.cpp).
//
// A "block" is a run of fields that may trade places only among themselves, such as the ivars in one pair of
// braces.
#include "advice/order/order.h"

#include <numeric>

#include "advice/order/shapes.h"
#include "sizing/alignment.h"

namespace ivarfit::advice {

Order smallest_order(const Constraints& constraints, std::uint64_t worthwhile) {
  const Shapes shapes(constraints);
  Order order{.indexes = std::vector<std::size_t>(constraints.fields.size())};
  std::iota(order.indexes.begin(), order.indexes.end(), 0);

  // Ending one block earlier never makes the next end later, so each is packed alone.
  std::uint64_t position = Shapes::nothing_placed;
  std::size_t first = 0;
  for (const std::size_t last : constraints.block_ends) {
    const std::span block = std::span(order.indexes).subspan(first, last - first);
    const std::uint64_t size_step = last == constraints.fields.size() ? constraints.size_step * 8 : 8;
    if (!pack_tightly(shapes, block, position, size_step)) order.proved_smallest = false;
    for (const std::size_t field : block) position = shapes.end_of(field, position);
    position = sizing::align_up(position, 8);
    first = last;
  }
  order.size = shapes.size_of(order.indexes);
  if (order.size > worthwhile) return order;
  minimize_moves(shapes, order);
  make_careful(shapes, order);
  return order;
}

}  // namespace ivarfit::advice
