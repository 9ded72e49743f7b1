#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

// An object's first word packs its class pointer with flags and most of its retain count.
namespace ivarfit::sizing {

/// The bits that each field occupies. A field that a layout lacks has no bits.
struct IsaLayout {
  std::string_view name;
  std::uint64_t has_assoc;
  std::uint64_t has_cxx_dtor;
  std::uint64_t class_bits;
  std::uint64_t magic;
  std::uint64_t magic_value;
  std::uint64_t weakly_referenced;
  std::uint64_t has_sidetable_rc;
  std::uint64_t extra_rc;
};

/// Clear in a raw isa, which is the class pointer and nothing else.
inline constexpr std::uint64_t isa_nonpointer = 1;

/// Bits `first` to `last`, inclusive.
constexpr std::uint64_t bit_range(int first, int last) {
  return (UINT64_MAX >> (63 - last)) & (UINT64_MAX << first);
}

constexpr std::uint64_t bit(int position) { return bit_range(position, position); }

inline constexpr IsaLayout x86_64_isa{
    .name = "x86_64",
    .has_assoc = bit(1),
    .has_cxx_dtor = bit(2),
    .class_bits = bit_range(3, 46),
    .magic = bit_range(47, 52),
    .magic_value = 0x3b,
    .weakly_referenced = bit(53),
    .has_sidetable_rc = bit(55),
    .extra_rc = bit_range(56, 63),
};

/// Devices without pointer authentication.
inline constexpr IsaLayout arm64_isa{
    .name = "arm64",
    .has_assoc = bit(1),
    .has_cxx_dtor = bit(2),
    .class_bits = bit_range(3, 35),
    .magic = bit_range(36, 41),
    .magic_value = 0x1a,
    .weakly_referenced = bit(42),
    .has_sidetable_rc = bit(44),
    .extra_rc = bit_range(45, 63),
};

/// Devices with pointer authentication, whose signature shares the class field, and arm64 simulators.
inline constexpr IsaLayout arm64e_isa{
    .name = "arm64e",
    .has_assoc = bit(1),
    .class_bits = bit_range(3, 54),
    .weakly_referenced = bit(2),
    .has_sidetable_rc = bit(55),
    .extra_rc = bit_range(56, 63),
};

/// 32-bit watches, where the class field is an index into a table.
inline constexpr IsaLayout indexed_isa{
    .name = "indexed",
    .has_assoc = bit(1),
    .has_cxx_dtor = bit(21),
    .class_bits = bit_range(2, 16),
    .magic = bit_range(17, 20),
    .magic_value = 0xe,
    .weakly_referenced = bit(22),
    .has_sidetable_rc = bit(24),
    .extra_rc = bit_range(25, 31),
};

/// A field's lowest bit: what adding 1 to the field adds to the word.
constexpr std::uint64_t unit_of(std::uint64_t field) { return field & (~field + 1); }

constexpr std::uint64_t field_value(std::uint64_t isa, std::uint64_t field) {
  return field == 0 ? 0 : (isa & field) >> std::countr_zero(field);
}

/// What every new object's isa holds beside its class: the marker bits and a retain count of 1.
constexpr std::uint64_t fresh_isa_bits(const IsaLayout& layout) {
  return isa_nonpointer | layout.magic_value * unit_of(layout.magic) | unit_of(layout.extra_rc);
}

constexpr bool is_packed_isa(std::uint64_t isa, const IsaLayout& layout) {
  return (isa & isa_nonpointer) != 0 && field_value(isa, layout.magic) == layout.magic_value;
}

/// How much of a full inline count moves to the side table, and the most that comes back at once.
constexpr std::uint64_t half_inline_count(const IsaLayout& layout) {
  return (field_value(UINT64_MAX, layout.extra_rc) + 1) / 2;
}

static_assert(fresh_isa_bits(x86_64_isa) == 0x011d800000000001 && half_inline_count(x86_64_isa) == 128);
static_assert(fresh_isa_bits(arm64_isa) == 0x000021a000000001 && half_inline_count(arm64_isa) == 1 << 18);
static_assert(fresh_isa_bits(arm64e_isa) == 0x0100000000000001 &&
              arm64e_isa.class_bits == 0x007ffffffffffff8);
static_assert(fresh_isa_bits(indexed_isa) == 0x021c0001 && half_inline_count(indexed_isa) == 64);

}  // namespace ivarfit::sizing
