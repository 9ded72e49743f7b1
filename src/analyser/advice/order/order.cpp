#include "advice/order/order.h"

#include <numeric>

#include "advice/order/shapes.h"
#include "sizing/alignment.h"

namespace ivarfit::advice {

Order smallest_order(const Puzzle& puzzle, std::uint64_t worthwhile) {
  const Shapes shapes(puzzle);
  Order order{.indexes = std::vector<std::size_t>(puzzle.fields.size())};
  std::iota(order.indexes.begin(), order.indexes.end(), 0);

  // Ending one block earlier never makes the next end later, so each is packed alone.
  std::uint64_t position = Shapes::nothing_placed;
  std::size_t first = 0;
  for (const std::size_t last : puzzle.block_ends) {
    const std::span block = std::span(order.indexes).subspan(first, last - first);
    const std::uint64_t granule = last == puzzle.fields.size() ? puzzle.granule * 8 : 8;
    if (!pack_tightly(shapes, block, position, granule)) order.proved_smallest = false;
    for (const std::size_t field : block) position = shapes.end_of(field, position);
    position = sizing::align_up(position, 8);
    first = last;
  }
  order.size = shapes.size_of(order.indexes);
  if (order.size <= worthwhile) minimize_moves(shapes, order);
  return order;
}

}  // namespace ivarfit::advice
