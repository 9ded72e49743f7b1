// An order that keeps groups together and objects in their order (see Constraints). The smallest order
// usually does, or can be made to. Otherwise this climbs from the present order, a group at a time, and may
// stop short of the smallest.
#include <algorithm>

#include "advice/order/shapes.h"

namespace ivarfit::advice {
namespace {

using Indexes = std::vector<std::size_t>;
/// A group, or one field that is in none. They stand side by side in every order.
using Units = std::vector<Indexes>;

std::size_t block_of(const Constraints& constraints, std::size_t field) {
  const Indexes& ends = constraints.block_ends;
  return static_cast<std::size_t>(std::ranges::upper_bound(ends, field) - ends.begin());
}

bool is_careful(const Constraints& constraints, const Indexes& indexes) {
  Indexes slots(indexes.size());
  for (std::size_t slot = 0; slot < indexes.size(); ++slot) slots[indexes[slot]] = slot;
  const auto slot_of = [&slots](std::size_t field) { return slots[field]; };
  return std::ranges::is_sorted(constraints.objects, {}, slot_of) &&
         std::ranges::all_of(constraints.groups, [&](const Indexes& group) {
           const auto [first, last] = std::ranges::minmax(group, {}, slot_of);
           return slots[last] - slots[first] + 1 == group.size();
         });
}

/// Objects of one shape can trade places at no cost in size.
void restore_objects(const Shapes& shapes, Indexes& indexes) {
  const Constraints& constraints = shapes.constraints();
  Indexes waiting = constraints.objects;
  for (std::size_t& field : indexes) {
    if (!std::ranges::binary_search(constraints.objects, field)) continue;
    const auto earliest = std::ranges::find_if(waiting, [&](std::size_t other) {
      return shapes.of(other) == shapes.of(field) &&
             block_of(constraints, other) == block_of(constraints, field);
    });
    field = *earliest;
    waiting.erase(earliest);
  }
}

Indexes flattened(const Units& units) {
  Indexes indexes;
  for (const Indexes& unit : units) indexes.insert(indexes.end(), unit.begin(), unit.end());
  return indexes;
}

Units present_units(const Constraints& constraints) {
  Units units;
  for (std::size_t field = 0; field < constraints.fields.size(); field += units.back().size()) {
    const auto group =
        std::ranges::find(constraints.groups, field, [](const Indexes& each) { return each.front(); });
    units.push_back(group != constraints.groups.end() ? *group : Indexes{field});
  }
  return units;
}

class Climber {
 public:
  explicit Climber(const Shapes& shapes) : shapes_(shapes), constraints_(shapes.constraints()) {
    consider(present_units(constraints_));
  }

  [[nodiscard]] Indexes best() const { return flattened(best_); }

  /// Tries each unit at each place in its block. Returns whether one ended sooner.
  bool step() {
    const Units start = best_;
    const std::uint64_t end_before = score_.first;
    for (std::size_t from = 0; from < start.size(); ++from) {
      const std::size_t block = block_of(constraints_, start[from].front());
      for (std::size_t to = 0; to < start.size() && block < constraints_.block_ends.size(); ++to) {
        if (block_of(constraints_, start[to].front()) != block) continue;
        Units units = start;
        units.erase(units.begin() + static_cast<std::ptrdiff_t>(from));
        units.insert(units.begin() + static_cast<std::ptrdiff_t>(to), start[from]);
        consider_with_sorting(std::move(units), to);
      }
    }
    return score_.first < end_before;
  }

 private:
  /// Small fields pack best where one group's meet the next one's.
  void consider_with_sorting(Units units, std::size_t moved) {
    const auto sort = [&](std::size_t unit, auto compare) {
      if (units[unit].size() < 2 ||
          block_of(constraints_, units[unit].back()) == constraints_.block_ends.size())
        return;
      std::ranges::stable_sort(units[unit], compare,
                               [this](std::size_t field) { return shapes_.alignment(shapes_.of(field)); });
      consider(units);
    };
    consider(units);
    const Indexes as_it_was = units[moved];
    sort(moved, std::greater());
    sort(moved, std::less());
    if (moved == 0) return;
    sort(moved - 1, std::greater());
    units[moved] = as_it_was;
    if (as_it_was.size() > 1) consider(units);
  }

  void consider(const Units& units) {
    Order order{.indexes = flattened(units)};
    std::uint64_t end = Shapes::nothing_placed;
    for (const std::size_t field : order.indexes) end = shapes_.end_of(field, end);
    if (end > score_.first || !is_careful(constraints_, order.indexes)) return;
    const std::pair score(end, mark_moves(constraints_, order));
    if (score >= score_) return;
    score_ = score;
    best_ = units;
  }

  const Shapes& shapes_;
  const Constraints& constraints_;
  Units best_;
  /// Where its last field ends, and how many fields it moves.
  std::pair<std::uint64_t, std::size_t> score_{UINT64_MAX, SIZE_MAX};
};

}  // namespace

void make_careful(const Shapes& shapes, Order& order) {
  const Constraints& constraints = shapes.constraints();
  if (is_careful(constraints, order.indexes)) return;
  restore_objects(shapes, order.indexes);
  if (!is_careful(constraints, order.indexes)) {
    // A step takes time in proportion to the cube of this.
    constexpr std::size_t most_fields = 100;
    const std::uint64_t smallest = order.size;
    Climber climber(shapes);
    order.indexes = climber.best();
    order.size = shapes.size_of(order.indexes);
    while (order.size > smallest && constraints.fields.size() <= most_fields && climber.step()) {
      if (shapes.size_of(climber.best()) >= order.size) continue;
      order.indexes = climber.best();
      order.size = shapes.size_of(order.indexes);
    }
    order.proved_smallest = order.size == smallest;
  }
  order.proved_fewest_moves = false;
  mark_moves(constraints, order);
}

}  // namespace ivarfit::advice
