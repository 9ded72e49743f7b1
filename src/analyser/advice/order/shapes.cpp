#include "advice/order/shapes.h"

#include <algorithm>
#include <tuple>

#include "layout/placement.h"
#include "sizing/slide.h"

namespace ivarfit::advice {
namespace {

/// A bit-field's place repeats with its type's alignment, or with one that an attribute asks for.
std::uint64_t bit_field_period(const Field& field) {
  return 8ULL * std::max({field.type_alignment(), field.requested_alignment, 4U});
}

}  // namespace

Shapes::Shapes(const Constraints& constraints)
    : constraints_(constraints), slide_alignment_(largest_slide_alignment(constraints.fields)) {
  const auto alignment_of = [&constraints](const Field& field) -> std::uint64_t {
    return field.bits ? 1 : 8ULL * effective_alignment(field, constraints.packing);
  };
  for (const Field& field : constraints.fields)
    period_ = std::max(period_, field.bits ? bit_field_period(field) : alignment_of(field));

  const auto signature = [&](const Field& field) {
    if (!field.bits)
      return std::tuple(alignment_of(field), field.size * 8 % period_, std::uint64_t{0}, 0U, 0U, false);
    return std::tuple(alignment_of(field), std::uint64_t{field.bits->width}, field.size,
                      field.type_alignment(), field.requested_alignment, field.packed);
  };
  using Signature = decltype(signature(Field{}));
  llvm::SmallVector<Signature, 32> signatures;
  for (const Field& field : constraints.fields) signatures.push_back(signature(field));
  llvm::SmallVector<Signature, 32> distinct = signatures;
  std::ranges::sort(distinct, std::greater());
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

  shapes_.resize(distinct.size());
  for (std::size_t index = 0; index < signatures.size(); ++index) {
    const auto number =
        std::ranges::lower_bound(distinct, signatures[index], std::greater()) - distinct.begin();
    shape_of_.push_back(static_cast<std::uint32_t>(number));
    Shape& shape = shapes_[shape_of_.back()];
    if (shape.example != nullptr) continue;
    const Field& field = constraints.fields[index];
    shape = {alignment_of(field), width(index) % period_, &field};
    if (field.bits) shape.padding = bit_field_padding(field);
  }
}

std::vector<std::uint32_t> Shapes::bit_field_padding(const Field& field) const {
  // Past any real alignment, a table would be large; the order that results is laid out again in any case.
  constexpr std::uint64_t longest_table = 4096;
  std::vector<std::uint32_t> padding(std::min(bit_field_period(field), longest_table));
  Field placed = field;
  Field one_bit{.size = 1, .bits = Bits{.width = 1}};
  Placer before(constraints_.target, constraints_.packing);
  for (std::uint32_t& bits : padding) {
    Placer(before).place(placed);
    bits = static_cast<std::uint32_t>(placed.offset * 8 + placed.bits->first - before.end_bit());
    before.place(one_bit);
  }
  return padding;
}

std::uint64_t Shapes::first_start_of(std::size_t shape) const {
  const std::uint64_t compiled = start_of(shape, constraints_.start * 8);
  return compiled + 8 * sizing::ivar_slide(compiled / 8, constraints_.inherited, slide_alignment_);
}

std::uint64_t Shapes::size_of(std::span<const std::size_t> indexes) const {
  std::uint64_t position = nothing_placed;
  auto block_end = constraints_.block_ends.begin();
  for (std::size_t slot = 0; slot < indexes.size(); ++slot) {
    position = end_of(indexes[slot], position);
    if (block_end == constraints_.block_ends.end() || *block_end != slot + 1) continue;
    position = sizing::align_up(position, 8);
    ++block_end;
  }
  return sizing::align_up(or_origin(position), constraints_.size_step * 8) / 8;
}

}  // namespace ivarfit::advice
