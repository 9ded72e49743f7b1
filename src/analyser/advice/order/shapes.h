#pragma once

#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <span>
#include <vector>

#include "advice/order/order.h"
#include "sizing/alignment.h"

namespace ivarfit::advice {

/// The fields as the searches see them. Every position is in bits.
///
/// Padding depends only on a position's remainder by the largest alignment, the period. So fields of one
/// alignment whose sizes have one remainder are interchangeable: they have one shape. Hundreds of fields come
/// down to a handful of shapes.
class Shapes {
 public:
  /// The position before the first field, whose own position decides the slide.
  static constexpr std::uint64_t nothing_placed = UINT64_MAX;

  explicit Shapes(const Constraints& constraints);

  [[nodiscard]] const Constraints& constraints() const { return constraints_; }
  [[nodiscard]] std::size_t count() const { return shapes_.size(); }
  [[nodiscard]] std::uint64_t period() const { return period_; }
  /// Shapes are numbered by falling alignment.
  [[nodiscard]] std::size_t of(std::size_t field) const { return shape_of_[field]; }
  [[nodiscard]] std::uint64_t alignment(std::size_t shape) const { return shapes_[shape].alignment; }
  /// The remainder of its fields' sizes.
  [[nodiscard]] std::uint64_t stride(std::size_t shape) const { return shapes_[shape].stride; }
  [[nodiscard]] std::uint64_t width(std::size_t field) const {
    return constraints_.fields[field].width_in_bits();
  }

  /// Padding counts from here when nothing is placed.
  [[nodiscard]] std::uint64_t origin() const { return constraints_.inherited * 8; }
  [[nodiscard]] std::uint64_t or_origin(std::uint64_t position) const {
    return position == nothing_placed ? origin() : position;
  }
  /// Where a field of this shape starts, when the one before it ends at `position`.
  [[nodiscard]] std::uint64_t start_of(std::size_t shape, std::uint64_t position) const {
    if (position == nothing_placed) return first_start_of(shape);
    const std::vector<std::uint32_t>& padding = shapes_[shape].padding;
    if (padding.empty()) return sizing::align_up(position, shapes_[shape].alignment);
    return position + padding[position & (padding.size() - 1)];
  }
  [[nodiscard]] std::uint64_t end_of(std::size_t field, std::uint64_t position) const {
    return start_of(of(field), position) + width(field);
  }
  /// The Order::size of an order.
  [[nodiscard]] std::uint64_t size_of(std::span<const std::size_t> indexes) const;

 private:
  struct Shape {
    /// 1 for a bit-field, which the compiler's own rule places.
    std::uint64_t alignment;
    std::uint64_t stride;
    const Field* example;
    /// For a bit-field, the padding before it at each remainder.
    std::vector<std::uint32_t> padding;
  };

  [[nodiscard]] std::uint64_t first_start_of(std::size_t shape) const;
  [[nodiscard]] std::vector<std::uint32_t> bit_field_padding(const Field& field) const;

  const Constraints& constraints_;
  std::uint64_t period_ = 8;
  std::uint64_t slide_alignment_;
  llvm::SmallVector<Shape, 8> shapes_;
  llvm::SmallVector<std::uint32_t, 32> shape_of_;
};

/// What each shape adds to the key under which a search remembers a multiset of shapes.
constexpr std::uint64_t key_of_shape(std::size_t shape) {
  // SplitMix64's mixer: sums of such keys do not collide in practice.
  std::uint64_t key = (shape + 1) * 0x9e3779b97f4a7c15;
  key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9;
  key = (key ^ (key >> 27)) * 0x94d049bb133111eb;
  return key ^ (key >> 31);
}

/// Reorders the fields of `block`, which start at `position`, so that they end as early as they can.
/// Ends that round up to the same multiple of `size_step` are equal. Returns false if it gave up.
bool pack_tightly(const Shapes& shapes, std::span<std::size_t> block, std::uint64_t position,
                  std::uint64_t size_step);

/// Given an `order` of the smallest size, replaces it with one of that size that moves the fewest fields.
void minimize_moves(const Shapes& shapes, Order& order);

/// Replaces `order`, if it parts a group or reorders objects, with the smallest that it finds which does not.
void make_careful(const Shapes& shapes, Order& order);

/// Marks the fewest fields whose moving gives `order.indexes`, and returns how many of them are not new
/// fields.
std::size_t mark_moves(const Constraints& constraints, Order& order);

/// Where there are too many orders to search: improves `order` by rules of thumb, keeping its size.
void reduce_moves(const Shapes& shapes, Order& order);

}  // namespace ivarfit::advice
