// The searches, against trying every permutation with the compiler's placement.
#include "advice/order/order.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "layout/placement.h"
#include "sizing/slide.h"
#include "support/helpers.h"

namespace ivarfit::test {
namespace {

using advice::Constraints;
using advice::Order;

Field random_field(std::mt19937& dice, bool bit_fields) {
  constexpr std::array<std::pair<unsigned, unsigned>, 14> shapes{{{1, 1},
                                                                  {1, 1},
                                                                  {2, 2},
                                                                  {4, 4},
                                                                  {8, 8},
                                                                  {8, 8},
                                                                  {3, 1},
                                                                  {9, 8},
                                                                  {12, 4},
                                                                  {16, 16},
                                                                  {5, 4},
                                                                  {1, 8},
                                                                  {6, 2},
                                                                  {17, 8}}};
  if (bit_fields && dice() % 3 == 0) {
    const unsigned size = 1U << (dice() % 4);
    return {.name = "bits",
            .size = size,
            .alignment = size,
            .bits = Bits{.width = static_cast<std::uint16_t>(1 + dice() % (8UL * size))}};
  }
  const auto [size, alignment] = shapes.at(dice() % shapes.size());
  return {.name = "field", .size = size, .alignment = alignment};
}

std::uint64_t size_by_placer(const Constraints& constraints, const std::vector<std::size_t>& indexes) {
  Placer placer(constraints.target, constraints.packing, false, constraints.start);
  std::uint64_t first_offset = 0;
  for (std::size_t slot = 0; slot < indexes.size(); ++slot) {
    Field field = constraints.fields[indexes[slot]];
    placer.place(field);
    if (slot == 0) first_offset = field.offset;
    Field whole_byte{};
    if (std::ranges::count(constraints.block_ends, slot + 1) != 0) placer.place(whole_byte);
  }
  const std::uint64_t slide =
      sizing::ivar_slide(first_offset, constraints.inherited, largest_slide_alignment(constraints.fields));
  return sizing::align_up(placer.end() + slide, constraints.size_step);
}

/// Whether the unmoved fields keep their order, and the sorted ones among them come last.
bool is_reached_by(const Constraints& constraints, const std::vector<std::size_t>& indexes,
                   const std::vector<bool>& moved) {
  std::size_t least = 0;
  for (const std::size_t field : indexes) {
    if (moved[field] ? least > constraints.sorted_from : field < least) return false;
    if (!moved[field]) least = field + 1;
  }
  return true;
}

std::size_t paid_moves(const Constraints& constraints, const std::vector<bool>& moved) {
  return static_cast<std::size_t>(std::ranges::count(moved, true)) - constraints.new_fields.size();
}

std::size_t fewest_moves_to(const Constraints& constraints, const std::vector<std::size_t>& indexes,
                            std::size_t to_beat) {
  std::vector<bool> moved(indexes.size());
  const unsigned loose = constraints.new_fields.empty() ? 0 : 1U << constraints.new_fields.front();
  for (unsigned subset = 0; subset < 1U << indexes.size(); ++subset) {
    if ((subset & loose) != loose || static_cast<std::size_t>(std::popcount(subset & ~loose)) >= to_beat)
      continue;
    for (std::size_t field = 0; field < indexes.size(); ++field) moved[field] = (subset >> field & 1U) != 0;
    if (is_reached_by(constraints, indexes, moved)) to_beat = paid_moves(constraints, moved);
  }
  return to_beat;
}

/// Steps to the next order that keeps each field in its block.
bool next_order(const Constraints& constraints, std::vector<std::size_t>& indexes) {
  std::size_t first = 0;
  for (const std::size_t last : constraints.block_ends) {
    if (std::ranges::next_permutation(std::span(indexes).subspan(first, last - first)).found) return true;
    first = last;
  }
  return false;
}

TEST(Order, IsSmallestWithFewestMovesByBruteForce) {
  std::size_t improved = 0;
  for (unsigned seed = 0; seed < 500; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 dice(seed);
    std::vector<Field> fields(2 + dice() % (seed % 25 == 0 ? 6 : 5));
    for (Field& field : fields) field = random_field(dice, seed % 3 == 0);
    Constraints constraints{.target = {.arch = seed % 7 == 0 ? Arch::armv7 : Arch::arm64},
                            .fields = fields,
                            .block_ends = {fields.size()}};
    constraints.start = dice() % 2 == 0 ? 8 : 8 + dice() % 16;
    constraints.inherited = constraints.start + (dice() % 2 == 0 ? 0 : dice() % 20);
    constraints.size_step = dice() % 2 == 0 ? 1 : 8;
    const std::size_t cut = 1 + dice() % (fields.size() - 1);
    switch (dice() % 5) {
      case 0: constraints.block_ends = {cut, fields.size()}; break;
      case 1: constraints.block_ends = {cut}; break;
      case 2: constraints.sorted_from = cut; break;
      case 3: constraints.new_fields = {cut}; break;
      default: break;
    }

    std::vector<std::size_t> indexes(fields.size());
    std::iota(indexes.begin(), indexes.end(), 0);
    const std::uint64_t present = size_by_placer(constraints, indexes);
    std::uint64_t smallest = UINT64_MAX;
    std::size_t fewest = SIZE_MAX;
    do {
      const std::uint64_t size = size_by_placer(constraints, indexes);
      if (size <= smallest)
        fewest = fewest_moves_to(constraints, indexes, size < smallest ? SIZE_MAX : fewest);
      smallest = std::min(smallest, size);
    } while (next_order(constraints, indexes));

    const Order order = smallest_order(constraints);
    ASSERT_TRUE(std::ranges::is_permutation(order.indexes, indexes));
    ASSERT_TRUE(order.proved_smallest && order.proved_fewest_moves);
    ASSERT_EQ(order.size, smallest);
    ASSERT_EQ(size_by_placer(constraints, order.indexes), smallest);
    ASSERT_TRUE(is_reached_by(constraints, order.indexes, order.moved));
    ASSERT_EQ(paid_moves(constraints, order.moved), fewest);
    improved += smallest < present ? 1 : 0;
  }
  EXPECT_GT(improved, 200U);
}

TEST(Order, PacksFiveHundredFields) {
  std::vector<Field> fields;
  for (unsigned pair = 0; pair < 248; ++pair)
    fields.insert(fields.end(), {{.size = 1}, {.size = 8, .alignment = 8}});
  const Constraints constraints{.fields = fields, .block_ends = {fields.size()}, .start = 8, .inherited = 8};
  const Order order = smallest_order(constraints);
  EXPECT_TRUE(order.proved_smallest);
  EXPECT_EQ(size_by_placer(constraints, order.indexes), 8U + 248 * 9);
  EXPECT_TRUE(is_reached_by(constraints, order.indexes, order.moved));
  // One in each eight of the bytes can stay where it is.
  EXPECT_LE(paid_moves(constraints, order.moved), 248U - 31);
}

TEST(Order, StaysValidWhenASearchGivesUp) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    std::mt19937 dice(seed);
    std::vector<Field> fields(300);
    for (Field& field : fields) field = random_field(dice, seed % 2 == 0);
    Constraints constraints{.fields = fields, .block_ends = {100, 300}, .start = 9, .inherited = 21};
    if (seed % 3 == 0) constraints.sorted_from = 250;
    if (seed % 3 == 1) constraints.new_fields = {120, 299};
    const Order order = smallest_order(constraints);
    std::vector<std::size_t> present(fields.size());
    std::iota(present.begin(), present.end(), 0);
    ASSERT_TRUE(
        std::ranges::is_permutation(std::span(order.indexes).first(100), std::span(present).first(100)));
    ASSERT_TRUE(std::ranges::is_permutation(order.indexes, present));
    EXPECT_FALSE(order.proved_fewest_moves);
    EXPECT_EQ(size_by_placer(constraints, order.indexes), order.size);
    EXPECT_LT(order.size, size_by_placer(constraints, present));
    EXPECT_TRUE(is_reached_by(constraints, order.indexes, order.moved));
  }
}

}  // namespace
}  // namespace ivarfit::test
