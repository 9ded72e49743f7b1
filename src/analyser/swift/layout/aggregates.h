#pragma once

#include <span>

#include "swift/layout/layout.h"

// How Swift puts layouts together. A struct, a tuple or a class places its fields in declared order. An enum
// overlays its payloads, and must then record which case it holds: in bit patterns that its one payload never
// uses, in bits that none of its several payloads uses, or else in bytes after them.
namespace ivarfit::swift {

/// Places fields one after another. Each follows the size of the last, not its stride.
class Packer {
 public:
  explicit Packer(std::uint64_t start = 0) { whole_.size = start; }

  /// Returns the field's offset.
  std::uint64_t add(const Layout& field);
  [[nodiscard]] Layout finish() && { return std::move(whole_); }

 private:
  Layout whole_;
};

struct Payload {
  const Layout* layout = nullptr;
  /// As declared, before generic arguments are put in. Every instance shares what follows from this.
  const Layout* declared = nullptr;
};

struct EnumLayout {
  Layout whole;
  Tag tag;
  /// Spare bits that are not known of would make it smaller.
  bool may_be_smaller = false;
};

/// `shares_bits` is false where the runtime must be able to repeat the layout: it knows of no spare bits.
EnumLayout lay_out_enum(std::span<const Payload> payloads, std::uint64_t empty_cases, bool shares_bits);

/// The mask for a number of `used` bits that is kept in `bytes`.
SpareBits unused_high_bits(std::uint64_t bytes, std::uint32_t used);

/// How many values of `bits` bits are left after `used`, up to the most that Swift counts.
std::uint32_t unused_values(std::uint64_t bits, std::uint64_t used);

}  // namespace ivarfit::swift
