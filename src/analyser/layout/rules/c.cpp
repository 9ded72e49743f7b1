#include "layout/rules/c.h"

#include <algorithm>

#include "sizing/alignment.h"

namespace ivarfit {

Placer::Placer(Target target, Packing packing, bool is_union, std::uint64_t start)
    : packing_(packing),
      is_union_(is_union),
      arm32_bit_fields_(target.word_size() == 4 && !target.is_intel()),
      end_bit_(start * 8),
      alignment_(std::max(packing.requested_alignment, 1U)) {}

std::uint32_t effective_alignment(const Field& field, const Packing& packing) {
  const std::uint32_t own = field.packed || packing.packed ? 1 : field.type_alignment();
  const std::uint32_t raised = std::max(own, field.requested_alignment);
  return packing.max_alignment != 0 ? std::min(raised, packing.max_alignment) : raised;
}

void Placer::place(Field& field) {
  if (field.bits) {
    place_bits(field);
    return;
  }
  const std::uint32_t natural = field.type_alignment();
  field.alignment = effective_alignment(field, packing_);
  field.natural_alignment = natural == field.alignment ? 0 : natural;
  field.offset = is_union_ ? 0 : sizing::align_up(end(), field.alignment);
  end_bit_ = std::max(end_bit_, (field.offset + field.size) * 8);
  alignment_ = std::max(alignment_, field.alignment);
}

void Placer::place_bits(Field& field) {
  // Everything here is in bits.
  const std::uint64_t width = field.bits->width;
  const std::uint64_t requested = field.requested_alignment * 8ULL;
  const std::uint64_t cap = packing_.max_alignment * 8ULL;

  std::uint64_t unit = field.type_alignment() * 8ULL;
  if (arm32_bit_fields_) unit = width == 0 ? std::max<std::uint64_t>(unit, 32) : 1;
  // `#pragma pack` overrides `packed` here, and neither affects `:0`.
  if (width != 0 && cap == 0 && (field.packed || packing_.packed)) unit = 1;
  unit = std::max(unit, requested);
  if (width != 0 && cap != 0) unit = std::min(unit, cap);

  std::uint64_t bit = is_union_ ? 0 : end_bit_;
  const bool straddles = cap == 0 && (bit % unit) + width > field.size * 8;
  if (width == 0 || straddles) {
    bit = sizing::align_up(bit, unit);
  } else if (requested != 0 && (cap == 0 || requested <= cap)) {
    bit = sizing::align_up(bit, requested);
  }

  field.offset = bit / 8;
  field.bits->first = static_cast<std::uint16_t>(bit % 8);
  end_bit_ = std::max(end_bit_, bit + width);
  if (arm32_bit_fields_ || !field.is_spacer()) {
    alignment_ = std::max(alignment_, static_cast<std::uint32_t>(unit / 8));
  }
}

void lay_out_c_record(Type& record, Target target) {
  Placer placer(target, record.packing, record.kind == Kind::union_type);
  for (Field& field : record.fields) placer.place(field);
  record.as_value.alignment = placer.alignment();
  record.compiled.instance_size = sizing::align_up(placer.end(), placer.alignment());
}

}  // namespace ivarfit
