#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/diagnostic.h"

// What only Swift's types and properties have.
namespace ivarfit {

/// What a property holds, seen through one Optional.
enum class Holding : std::uint8_t { value, reference, weak, unowned, closure, existential };

struct SwiftField {
  /// As source has it: "lazy var title", "@State var count". Empty for a field that is not Swift's.
  Atom declaration;
  /// For an Optional, the size of what it wraps.
  std::optional<std::uint64_t> wrapped_size;
  /// The bit patterns that no value of its type uses.
  std::uint32_t extra_inhabitants = 0;
  Holding holding = Holding::value;
};

/// Where an enum records which case it holds.
enum class TagPlace : std::uint8_t {
  /// It has at most one case, or the place is not known.
  none,
  /// In bit patterns that its one payload never uses.
  unused_values,
  /// In bits that none of its payloads uses.
  spare_bits,
  /// In bytes after the payloads, with any spare bits too.
  bytes,
};

struct Tag {
  TagPlace place = TagPlace::none;
  std::uint32_t bytes = 0;
};

struct EnumCase {
  Atom name;
  /// Its payload's type, or empty.
  Atom payload;
  /// Of what the enum holds for it, which is one reference if it is indirect.
  std::uint64_t size = 0;
  std::uint32_t alignment = 1;
  std::uint32_t extra_inhabitants = 0;
  bool unsized = false;
  bool indirect = false;
  /// The size of an indirect payload.
  std::optional<std::uint64_t> boxed_size;
  Location location;
};

struct SwiftFacts {
  /// "Module.Outer.Name". Empty for a type that is not Swift's.
  Atom name;
  bool is_actor = false;
  /// Its generic parameters, and those that its size depends on.
  std::vector<Atom> parameters;
  std::vector<Atom> depends_on;
  /// For a generic type with arguments, how the user spelled it.
  Atom requested_as;
};

/// As JSON spells them, in the enumerators' order.
inline constexpr std::array<std::string_view, 6> holding_names{"value",   "reference", "weak",
                                                               "unowned", "closure",   "existential"};
inline constexpr std::array<std::string_view, 4> tag_place_names{"none", "unused_values", "spare_bits",
                                                                 "bytes"};

constexpr std::string_view name_of(Holding holding) {
  return holding_names.at(static_cast<std::size_t>(holding));
}
constexpr std::string_view name_of(TagPlace place) {
  return tag_place_names.at(static_cast<std::size_t>(place));
}

}  // namespace ivarfit
