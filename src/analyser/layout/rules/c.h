#pragma once

#include <cstdint>

#include "model/model.h"

// How C places the members of a struct or union.
namespace ivarfit {

/// Places one field after another.
class Placer {
 public:
  /// `start` is where the superclass ends.
  Placer(Target target, Packing packing, bool is_union = false, std::uint64_t start = 0);

  /// Sets the field's offset, alignment and first bit.
  void place(Field& field);

  /// The first bit that no field has taken.
  [[nodiscard]] std::uint64_t end_bit() const { return end_bit_; }
  [[nodiscard]] std::uint64_t end() const { return (end_bit_ + 7) / 8; }
  [[nodiscard]] std::uint32_t alignment() const { return alignment_; }

 private:
  void place_bits(Field& field);

  Packing packing_;
  bool is_union_;
  /// On 32-bit ARM a bit-field ignores its type's alignment, and only `:0` aligns.
  bool arm32_bit_fields_;
  std::uint64_t end_bit_;
  std::uint32_t alignment_;
};

/// A field's alignment once `packed`, `aligned` and `#pragma pack` have had their say.
std::uint32_t effective_alignment(const Field& field, const Packing& packing);

/// The size is rounded up to the alignment.
void lay_out_c_record(Type& record, Target target);

}  // namespace ivarfit
