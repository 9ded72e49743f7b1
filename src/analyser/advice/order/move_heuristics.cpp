// Few moves, where the fewest cannot be found in time. The size stays the smallest.
#include <algorithm>
#include <numeric>

#include "advice/order/shapes.h"
#include "support/ascending_run.h"

namespace ivarfit::advice {
namespace {

/// The present order, with each hole filled by the last fields of its block that fit it.
std::vector<std::size_t> fill_holes_from_the_end(const Shapes& shapes) {
  std::vector<std::size_t> indexes(shapes.constraints().fields.size());
  std::iota(indexes.begin(), indexes.end(), 0);
  std::uint64_t position = Shapes::nothing_placed;
  auto next = indexes.begin();
  for (const std::size_t block_end : shapes.constraints().block_ends) {
    for (const auto last = indexes.begin() + static_cast<std::ptrdiff_t>(block_end); next != last; ++next) {
      const std::uint64_t free = shapes.or_origin(position);
      const std::uint64_t hole = shapes.start_of(shapes.of(*next), position) - free;
      const auto fits = [&](std::size_t field) {
        return shapes.width(field) <= hole && shapes.start_of(shapes.of(field), position) == free;
      };
      const auto before_next = std::make_reverse_iterator(next + 1);
      const auto filler =
          hole == 0 ? before_next : std::find_if(std::make_reverse_iterator(last), before_next, fits);
      if (filler != before_next) std::rotate(next, filler.base() - 1, filler.base());
      position = shapes.end_of(*next, position);
    }
  }
  return indexes;
}

/// Puts each moved field back among the kept ones, wherever that leaves the size as it is.
void return_needless_moves(const Shapes& shapes, Order& order) {
  std::vector<std::size_t> trial;
  for (std::size_t field = 0; field < order.moved.size(); ++field) {
    if (!order.moved[field]) continue;
    trial = order.indexes;
    std::erase(trial, field);
    const std::vector<std::size_t>& ends = shapes.constraints().block_ends;
    const auto block = std::ranges::upper_bound(ends, field);
    const auto first = trial.begin() + static_cast<std::ptrdiff_t>(block == ends.begin() ? 0 : *(block - 1));
    const auto last = trial.begin() + static_cast<std::ptrdiff_t>(*block - 1);
    trial.insert(
        std::find_if(first, last, [&](std::size_t other) { return !order.moved[other] && other > field; }),
        field);
    if (shapes.size_of(trial) > order.size) continue;
    order.indexes.swap(trial);
    order.moved[field] = false;
  }
}

}  // namespace

std::size_t mark_moves(const Constraints& constraints, Order& order) {
  const std::vector<std::size_t>& indexes = order.indexes;
  const auto is_new_field = [&constraints](std::size_t field) {
    return std::ranges::binary_search(constraints.new_fields, field);
  };
  order.moved.assign(indexes.size(), true);

  // Fields that the compiler sorts can stay only as an ascending tail.
  std::size_t head = indexes.size();
  for (std::size_t above = SIZE_MAX; head > 0; above = indexes[--head]) {
    const std::size_t field = indexes[head - 1];
    if (field < constraints.sorted_from || field > above || is_new_field(field)) break;
    order.moved[field] = false;
  }

  // Of the others, a longest ascending subsequence stays.
  std::vector<std::size_t> others;
  for (const std::size_t field : std::span(indexes).first(head)) {
    if (field < constraints.sorted_from && !is_new_field(field)) others.push_back(field);
  }
  const std::vector<bool> stays = longest_ascending_run(others);
  for (std::size_t slot = 0; slot < others.size(); ++slot) order.moved[others[slot]] = !stays[slot];
  return static_cast<std::size_t>(std::ranges::count(order.moved, true)) - constraints.new_fields.size();
}

void reduce_moves(const Shapes& shapes, Order& order) {
  const auto polish = [&shapes](Order& candidate) {
    mark_moves(shapes.constraints(), candidate);
    return_needless_moves(shapes, candidate);
    return mark_moves(shapes.constraints(), candidate);
  };
  Order filled = order;
  filled.indexes = fill_holes_from_the_end(shapes);
  const std::size_t moves = polish(order);
  if (shapes.size_of(filled.indexes) <= order.size && polish(filled) < moves) order = std::move(filled);
}

}  // namespace ivarfit::advice
