#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/model.h"

// The compiler's placement of fields, replayed: the basis of explanations and advice.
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

/// Puts ivars in Clang's order: declared ones as they are, then synthesized ones by ascending size.
void sort_ivars(std::vector<Field>& ivars);

/// Places `type.fields` in their order, and sets `compiled` and `alignment` as the compiler would.
/// A class starts at `compiled.visible_base`, or else at `compiled.instance_start`.
void lay_out(Type& type, Target target);

/// Whether lay_out() gives what the compiler did. It does not for C++ bases, vtables and empty members.
bool is_replayable(const Type& type, Target target);

/// The alignment that the runtime keeps when it slides these ivars.
std::uint32_t largest_slide_alignment(std::span<const Field> ivars);

}  // namespace ivarfit
