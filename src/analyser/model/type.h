#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/field.h"
#include "model/owner.h"

namespace ivarfit {

enum class Kind : std::uint8_t { objc_class, swift_class, structure, union_type, swift_struct, swift_enum };

constexpr bool is_class(Kind kind) { return kind == Kind::objc_class || kind == Kind::swift_class; }

/// What a type was first read from. A saved report keeps it.
enum class Provenance : std::uint8_t { source, binary, dwarf };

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

/// The unaligned size of a class under one of the system's, over all that our table allows for that one.
struct SizeRange {
  Atom system_class;
  /// The release that the table's figure for it is from, such as "iOS 26", and that figure.
  Atom release;
  std::uint64_t system_class_size = 0;
  std::uint64_t least = 0;
  std::uint64_t likely = 0;
  std::uint64_t most = 0;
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
  /// For the chosen OS version, or else the newest.
  std::optional<SizeRange> range;
  /// Passed down from the superclass.
  std::vector<Doubt> doubts;

  /// The unaligned size, or as much of it as lies over the unknown base.
  [[nodiscard]] std::uint64_t known_size() const { return unaligned_size.value_or(bytes_over_base); }
};

/// What only a class has.
struct ClassFacts {
  /// Empty for a root class.
  Atom superclass;
  /// The file with the superclass's @interface, which tells classes of one name apart.
  Atom superclass_file;
  /// A Swift class's name in the runtime, where its `name` is demangled.
  Atom runtime_name;
  /// No @implementation was seen, so the layout is a lower bound.
  bool interface_only = false;
};

/// What only a struct, a union or an enum has.
struct ValueFacts {
  std::uint32_t alignment = 1;
  // The rest is Swift's.
  /// The bit patterns that no value uses. An Optional of it needs no tag if there is one.
  std::uint32_t extra_inhabitants = 0;
  /// Copying its bytes does not move it, as it holds a weak reference, so an existential always boxes it.
  bool pinned = false;
  /// An enum's `fields` are its payload area and its tag, whichever it has.
  std::vector<EnumCase> cases;
  Tag tag;
  /// An enum's size if every case with the largest payload were indirect.
  std::optional<std::uint64_t> size_if_indirect;
};

struct Type {
  Atom name;
  Kind kind = Kind::structure;
  Provenance provenance = Provenance::source;
  /// The declaration: for a class, its @interface.
  Location location;
  /// The file that implements a class, or the binary whose DWARF describes a record.
  Atom image;
  /// The saved report that it came in, if any.
  Atom saved_in;
  Owner owner;
  Compiled compiled;
  Packing packing;
  /// In layout order.
  std::vector<Field> fields;
  std::vector<Doubt> doubts;
  std::vector<Remark> notes;
  /// False for a type that is kept only as a superclass.
  bool listed = true;
  ClassFacts as_class;
  ValueFacts as_value;
  SwiftFacts swift;
  Resolved resolved;

  [[nodiscard]] bool is_class() const { return ivarfit::is_class(kind); }
  [[nodiscard]] bool is_swift_value() const { return kind == Kind::swift_struct || kind == Kind::swift_enum; }
  [[nodiscard]] bool is_from_source() const { return provenance == Provenance::source; }
  /// The distance between values in an array. In C that is the size, which is rounded up already.
  [[nodiscard]] std::uint64_t stride() const;
  /// The worst of its own and its inherited doubts.
  [[nodiscard]] Certainty certainty() const;
  /// Its own doubts, then the inherited ones.
  [[nodiscard]] std::vector<Doubt> all_doubts() const;
  /// Where one of its fields lies in a live object.
  [[nodiscard]] std::uint64_t offset_of(const Field& field) const { return field.offset + resolved.slide; }
  void add_doubt(Doubt doubt);
};

/// As JSON spells them, in the enumerators' order.
inline constexpr std::array<std::string_view, 3> certainty_names{"exact", "assumed", "unknown"};
inline constexpr std::array<std::string_view, 6> kind_names{"class", "swift_class",  "struct",
                                                            "union", "swift_struct", "swift_enum"};
inline constexpr std::array<std::string_view, 3> provenance_names{"source", "binary", "dwarf"};

constexpr std::string_view name_of(Certainty level) {
  return certainty_names.at(static_cast<std::size_t>(level));
}
constexpr std::string_view name_of(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }
constexpr std::string_view name_of(Provenance provenance) {
  return provenance_names.at(static_cast<std::size_t>(provenance));
}

}  // namespace ivarfit
