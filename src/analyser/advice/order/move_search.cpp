// The fewest moves that reach a given size: iterative deepening over the present order.
//
// The search walks the fields as they stand. At each step it keeps the next field, takes it out, or puts in
// a field of some shape, which was taken out earlier or will be later. A branch ends as soon as its padding
// is more than the size allows, which is usually within a few fields.
#include <llvm/ADT/DenseMap.h>

#include <algorithm>

#include "advice/order/shapes.h"
#include "sizing/alignment.h"

namespace ivarfit::advice {
namespace {

class MoveSearch {
 public:
  MoveSearch(const Shapes& shapes, std::uint64_t size)
      : shapes_(shapes), constraints_(shapes.constraints()), stock_(shapes.count()), ahead_(shapes.count()) {
    most_padding_ = size * 8 - shapes.origin();
    for (std::size_t field = 0; field < constraints_.fields.size(); ++field)
      most_padding_ -= shapes.width(field);
  }

  [[nodiscard]] bool gave_up() const { return work_left_ == 0; }

  bool find(std::size_t moves, Order& order) {
    if (!open_block({.moves_left = moves}, 0)) return false;
    write_order(order);
    return true;
  }

 private:
  struct State {
    std::size_t next = 0;
    std::size_t block = 0;
    std::uint64_t position = Shapes::nothing_placed;
    std::uint64_t padding = 0;
    std::size_t moves_left = 0;
    /// The sum of the magnitudes in `stock_`, and their key.
    std::size_t unsettled = 0;
    std::uint64_t key = 0;
    /// A field that the compiler sorts has been kept, so nothing more can be put in.
    bool closed = false;
  };

  struct Action {
    enum class Verb : std::uint8_t { keep, take_out, put_in } verb;
    /// A field, or for put_in a shape.
    std::size_t subject;
    std::size_t block;
  };

  [[nodiscard]] bool is_new_field(std::size_t field) const {
    return std::ranges::binary_search(constraints_.new_fields, field);
  }
  [[nodiscard]] bool in_a_block(const State& state) const {
    return state.block < constraints_.block_ends.size();
  }
  [[nodiscard]] std::size_t end_of_block(const State& state) const {
    return in_a_block(state) ? constraints_.block_ends[state.block] : constraints_.fields.size();
  }

  void change_stock(State& state, std::size_t shape, int change) {
    state.unsettled -= static_cast<std::size_t>(std::abs(stock_[shape]));
    stock_[shape] += change;
    state.unsettled += static_cast<std::size_t>(std::abs(stock_[shape]));
    state.key += static_cast<std::uint64_t>(change) * key_of_shape(shape);
  }

  bool open_block(State state, std::size_t block) {
    state.block = block;
    const auto stock_before = stock_;
    const auto ahead_before = ahead_;
    for (std::size_t field = state.next; field < end_of_block(state); ++field) {
      if (in_a_block(state) && is_new_field(field)) {
        change_stock(state, shapes_.of(field), 1);
      } else {
        ++ahead_[shapes_.of(field)];
      }
    }
    if (step(state)) return true;
    stock_ = stock_before;
    ahead_ = ahead_before;
    return false;
  }

  bool close_block(State state) {
    if (state.unsettled != 0) return false;
    if (!in_a_block(state)) return true;
    const std::uint64_t end = sizing::align_up(state.position, 8);
    state.padding += end - std::exchange(state.position, end);
    return state.padding <= most_padding_ && open_block(state, state.block + 1);
  }

  bool place(State& state, std::size_t shape) const {
    const std::uint64_t start = shapes_.start_of(shape, state.position);
    state.padding += start - shapes_.or_origin(state.position);
    state.position = start + shapes_.stride(shape);
    return state.padding <= most_padding_;
  }

  bool follow(const State& state, Action::Verb verb, std::size_t subject) {
    actions_.push_back({verb, subject, state.block});
    if (step(state)) return true;
    actions_.pop_back();
    return false;
  }

  bool keep(State state) {
    const std::size_t field = state.next++;
    const std::size_t shape = shapes_.of(field);
    state.closed = state.closed || field >= constraints_.sorted_from;
    return stock_[shape] + ahead_[shape] >= 0 && place(state, shape) &&
           follow(state, Action::Verb::keep, field);
  }

  /// A move is paid for by whichever of its two halves comes first.
  bool exchange(State state, std::size_t shape, int change) {
    if (stock_[shape] * change >= 0) --state.moves_left;
    if (change < 0 && !place(state, shape)) return false;
    const std::size_t subject = change < 0 ? shape : state.next++;
    change_stock(state, shape, change);
    if (follow(state, change < 0 ? Action::Verb::put_in : Action::Verb::take_out, subject)) return true;
    stock_[shape] -= change;
    return false;
  }

  bool pass_next_field(const State& state) {
    const std::size_t shape = shapes_.of(state.next);
    --ahead_[shape];
    const bool can_take_out = in_a_block(state) && (state.moves_left != 0 || stock_[shape] < 0);
    if (keep(state) || (can_take_out && exchange(state, shape, 1))) return true;
    ++ahead_[shape];
    return false;
  }

  bool is_new(const State& state) {
    const std::uint64_t place =
        state.next * 4 + (state.closed ? 2 : 0) + (state.position == Shapes::nothing_placed);
    const std::uint64_t key = state.key + key_of_shape(~(state.padding << 32 | state.block << 16 | place));
    const auto [entry, inserted] = seen_.try_emplace(key >> 1, state.moves_left);
    return inserted ||
           state.moves_left > std::exchange(entry->second, std::max(entry->second, state.moves_left));
  }

  bool step(State state) {
    while (in_a_block(state) && state.next < end_of_block(state) && is_new_field(state.next)) ++state.next;
    const bool can_only_keep = state.moves_left == 0 && state.unsettled == 0;
    if (work_left_ == 0 || (!can_only_keep && !is_new(state))) return false;
    --work_left_;
    if (state.next == end_of_block(state) ? close_block(state) : pass_next_field(state)) return true;
    if (can_only_keep || state.closed || !in_a_block(state)) return false;
    // Putting a field in before one of its own shape is the same as putting it in after.
    const bool has_twin = state.next < std::min(end_of_block(state), constraints_.sorted_from);
    const std::size_t twin = has_twin ? shapes_.of(state.next) : SIZE_MAX;
    for (std::size_t shape = 0; shape < shapes_.count(); ++shape) {
      const bool is_available =
          stock_[shape] > 0 || (state.moves_left != 0 && stock_[shape] + ahead_[shape] > 0);
      if (shape != twin && is_available && exchange(state, shape, -1)) return true;
    }
    return false;
  }

  /// Fields of one shape that moved keep their order among themselves.
  void write_order(Order& order) const {
    order.moved.assign(constraints_.fields.size(), true);
    for (const Action& action : actions_) {
      if (action.verb == Action::Verb::keep) order.moved[action.subject] = false;
    }
    std::vector<bool> waiting = order.moved;
    order.indexes.clear();
    for (const Action& action : actions_) {
      if (action.verb == Action::Verb::keep) order.indexes.push_back(action.subject);
      if (action.verb != Action::Verb::put_in) continue;
      std::size_t field = action.block == 0 ? 0 : constraints_.block_ends[action.block - 1];
      while (!waiting[field] || shapes_.of(field) != action.subject) ++field;
      waiting[field] = false;
      order.indexes.push_back(field);
    }
  }

  const Shapes& shapes_;
  const Constraints& constraints_;
  std::uint64_t most_padding_;
  std::size_t work_left_ = 200'000;
  /// By shape: fields taken out less fields put in, and the block's fields that are still to come.
  llvm::SmallVector<int, 8> stock_;
  llvm::SmallVector<int, 8> ahead_;
  llvm::SmallVector<Action, 32> actions_;
  llvm::SmallDenseMap<std::uint64_t, std::size_t, 64> seen_;
};

}  // namespace

void minimize_moves(const Shapes& shapes, Order& order) {
  MoveSearch search(shapes, order.size);
  for (std::size_t moves = 0; !search.gave_up(); ++moves) {
    if (search.find(moves, order)) return;
  }
  order.proved_fewest_moves = false;
  reduce_moves(shapes, order);
}

}  // namespace ivarfit::advice
