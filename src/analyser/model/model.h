#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/target.h"
#include "support/atom.h"

// What readers produce and reports consume. Readers record what the compiler decided;
// resolve_chains() adds what the runtime does at load.
namespace ivarfit {

enum class Certainty : std::uint8_t { exact, assumed, unknown };

struct Doubt {
  Certainty level = Certainty::assumed;
  std::string reason;
  /// What to supply. Doubts with the same remedy are counted together in the summary.
  std::string remedy;

  bool operator==(const Doubt&) const = default;
};

struct Location {
  Atom file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  bool operator==(const Location&) const = default;
};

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

/// What a field holds, as far as advice cares.
enum class Value : std::uint8_t {
  other,
  boolean,
  enumeration,
  /// A C++ object with a constructor or destructor, whose position may matter.
  constructed,
  flexible_array,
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
  Atom type;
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

  /// An unnamed bit-field: it moves its neighbours and holds nothing.
  [[nodiscard]] bool is_spacer() const { return bits && name.empty(); }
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

enum class Kind : std::uint8_t { objc_class, swift_class, structure, union_type };

/// What a declaration says about placing all of its fields.
struct Packing {
  bool packed = false;
  /// From `#pragma pack`, or 0.
  std::uint32_t max_alignment = 0;
  /// From `aligned` or `alignas`, or 0.
  std::uint32_t requested_alignment = 0;

  bool operator==(const Packing&) const = default;
};

/// What the compiler stores for a class. For a record, `instance_size` is its sizeof.
struct Compiled {
  std::uint64_t instance_start = 0;
  std::uint64_t instance_size = 0;
  /// Where the compiler believed the superclass to end. A binary does not say.
  std::optional<std::uint64_t> visible_base;
};

/// What resolve_chains() works out.
struct Resolved {
  /// The end of the last ivar after the slide, or a record's sizeof. Absent when it cannot be known.
  std::optional<std::uint64_t> unaligned_size;
  /// The superclass's unaligned size.
  std::uint64_t inherited = 0;
  std::uint64_t slide = 0;
  /// The superclass, as an index into Report::types, if it was read.
  std::optional<std::size_t> superclass;
  /// The nearest ancestor of unknown size, and what the classes below it add.
  Atom unknown_base;
  std::uint64_t bytes_over_base = 0;
  /// Passed down from the superclass.
  std::vector<Doubt> doubts;

  /// The unaligned size, or as much of it as lies over the unknown base.
  [[nodiscard]] std::uint64_t known_size() const { return unaligned_size.value_or(bytes_over_base); }
};

struct Type {
  Atom name;
  /// A Swift class's name in the runtime, where `name` is demangled.
  Atom runtime_name;
  Kind kind = Kind::structure;
  /// Empty for a root class.
  Atom superclass;
  /// The declaration: for a class, its @interface.
  Location location;
  /// The file that implements a class: its .m, or its binary.
  Atom image;
  /// The file with the superclass's @interface, which tells classes of one name apart.
  Atom superclass_file;
  Compiled compiled;
  /// A record's alignment.
  std::uint32_t alignment = 1;
  Packing packing;
  /// In layout order.
  std::vector<Field> fields;
  std::vector<Doubt> doubts;
  /// Worth knowing, but no doubt.
  std::vector<std::string> notes;
  /// No @implementation was seen, so the layout is a lower bound.
  bool interface_only = false;
  /// False for a type that is kept only as a superclass.
  bool listed = true;
  Resolved resolved;

  [[nodiscard]] bool is_class() const { return kind == Kind::objc_class || kind == Kind::swift_class; }
  /// The worst of its own and its inherited doubts.
  [[nodiscard]] Certainty certainty() const;
  /// Its own doubts, then the inherited ones.
  [[nodiscard]] std::vector<Doubt> all_doubts() const;
  /// Where one of its fields lies in a live object.
  [[nodiscard]] std::uint64_t offset_of(const Field& field) const { return field.offset + resolved.slide; }
  void add_doubt(Doubt doubt);
};

/// A class that the preprocessor left out.
struct InactiveClass {
  Atom name;
  Location location;
  std::string condition;
};

struct Report {
  Target target;
  sizing::Allocator allocator = sizing::Allocator::nano;
  std::vector<Type> types;
  /// Superclasses' unaligned sizes, as the user gave them.
  std::map<std::string, std::uint64_t, std::less<>> bases;
  std::vector<InactiveClass> inactive;
  /// About the whole run, such as the slice that was read.
  std::vector<std::string> notes;
  /// What could not be read. The rest is still reported, and the exit status is 2.
  std::vector<std::string> problems;

  [[nodiscard]] sizing::SizeRule size_rule() const { return target.size_rule(allocator); }
  /// Null unless its superclass is one of `types`.
  [[nodiscard]] const Type* superclass_of(const Type& type) const {
    return type.resolved.superclass ? &types[*type.resolved.superclass] : nullptr;
  }
  /// Takes everything but the target and the allocator from `other`.
  void absorb(Report&& other);
};

/// As JSON spells them, in the enumerators' order.
inline constexpr std::array<std::string_view, 3> certainty_names{"exact", "assumed", "unknown"};
inline constexpr std::array<std::string_view, 4> kind_names{"class", "swift_class", "struct", "union"};
inline constexpr std::array<std::string_view, 8> origin_names{"member",         "interface",     "extension",
                                                              "implementation", "synthesized",   "base",
                                                              "virtual_base",   "vtable_pointer"};
inline constexpr std::array<std::string_view, 5> value_names{"other", "boolean", "enumeration", "constructed",
                                                             "flexible_array"};

constexpr std::string_view name_of(Certainty level) {
  return certainty_names.at(static_cast<std::size_t>(level));
}
constexpr std::string_view name_of(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }
constexpr std::string_view name_of(Origin origin) {
  return origin_names.at(static_cast<std::size_t>(origin));
}
constexpr std::string_view name_of(Value value) { return value_names.at(static_cast<std::size_t>(value)); }

}  // namespace ivarfit
