#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "model/diagnostic.h"
#include "model/swift_facts.h"

namespace ivarfit {

/// Where a field was declared, which decides who controls its position.
enum class Origin : std::uint8_t {
  /// A record's member, or an ivar of which nothing more is known.
  member,
  interface,
  extension,
  implementation,
  /// Made for a property; Clang sorts these by size, after all declared ivars.
  synthesized,
  base,
  virtual_base,
  vtable_pointer,
};

/// An ivar that is written out between braces, in one of a class's three kinds of ivar list.
constexpr bool is_declared_ivar(Origin origin) {
  return origin == Origin::interface || origin == Origin::extension || origin == Origin::implementation;
}

/// What a field holds, as far as advice cares.
enum class Value : std::uint8_t {
  other,
  boolean,
  enumeration,
  /// A C++ object with a constructor or destructor, whose position may matter.
  constructed,
  flexible_array,
};

/// The kind of a field's type, or of its elements' if it is an array.
enum class Form : std::uint8_t {
  /// Not known; or an enumeration or a typedef of the project's own, whose bytes may mean anything.
  other,
  signed_integer,
  unsigned_integer,
  character,
  boolean,
  floating,
  pointer,
  /// A reference to an object, a class or a block.
  object,
  record,
};

struct Shape {
  Form form = Form::other;
  bool is_array = false;
  /// In an array, over all its dimensions. 0 for a flexible one.
  std::uint32_t elements = 0;

  bool operator==(const Shape&) const = default;
  /// The shape of an array of `count` of these. The count stops at the largest that fits.
  [[nodiscard]] Shape repeated(std::uint64_t count) const;
};

struct Bits {
  /// Within the byte at the field's offset, from the least significant.
  std::uint16_t first = 0;
  std::uint16_t width = 0;

  bool operator==(const Bits&) const = default;
};

struct Type;

struct Field {
  Atom name;
  /// As it is spelled, for people. `shape` has the facts.
  Atom type;
  Shape shape;
  /// As compiled: before any slide.
  std::uint64_t offset = 0;
  /// For a bit-field, the size of its declared type.
  std::uint64_t size = 0;
  /// After packing and attributes.
  std::uint32_t alignment = 1;
  /// Its type's own alignment, or 0 where that is `alignment`.
  std::uint32_t natural_alignment = 0;
  /// From `aligned` or `alignas`, or 0.
  std::uint32_t requested_alignment = 0;
  /// What Clang stores for the slide, or 0 where that is `alignment`: 8 for a double on armv7.
  std::uint32_t stored_alignment = 0;
  std::optional<Bits> bits;
  Origin origin = Origin::member;
  Value value = Value::other;
  /// For an enumeration, the fewest bytes that hold every enumerator; 0 when not known.
  std::uint8_t narrowest_size = 0;
  bool packed = false;
  /// It backs an atomic property.
  bool atomic = false;
  /// Its type is unknown, so `size` is a placeholder.
  bool unsized = false;
  Location location;
  /// The members of a nested struct or union, with offsets from its own start.
  std::shared_ptr<const Type> record;
  SwiftField swift;

  /// An unnamed bit-field: it moves its neighbours and holds nothing.
  [[nodiscard]] bool is_spacer() const { return bits && name.empty(); }
  /// A C++ base or vtable pointer, which the compiler places and no order of members can move.
  [[nodiscard]] bool is_base_or_vtable() const {
    return origin == Origin::base || origin == Origin::virtual_base || origin == Origin::vtable_pointer;
  }
  /// The bytes that it touches.
  [[nodiscard]] std::uint64_t extent() const { return bits ? (bits->first + bits->width + 7U) / 8U : size; }
  [[nodiscard]] std::uint64_t width_in_bits() const { return bits ? bits->width : size * 8; }
  [[nodiscard]] std::uint32_t type_alignment() const {
    return natural_alignment ? natural_alignment : alignment;
  }
  [[nodiscard]] std::uint32_t slide_alignment() const {
    return stored_alignment ? stored_alignment : alignment;
  }
};

/// As JSON spells them, in the enumerators' order.
inline constexpr std::array<std::string_view, 8> origin_names{"member",         "interface",     "extension",
                                                              "implementation", "synthesized",   "base",
                                                              "virtual_base",   "vtable_pointer"};
inline constexpr std::array<std::string_view, 5> value_names{"other", "boolean", "enumeration", "constructed",
                                                             "flexible_array"};
inline constexpr std::array<std::string_view, 9> form_names{
    "other", "signed", "unsigned", "character", "boolean", "floating", "pointer", "object", "record"};

constexpr std::string_view name_of(Origin origin) {
  return origin_names.at(static_cast<std::size_t>(origin));
}
constexpr std::string_view name_of(Value value) { return value_names.at(static_cast<std::size_t>(value)); }
constexpr std::string_view name_of(Form form) { return form_names.at(static_cast<std::size_t>(form)); }

}  // namespace ivarfit
