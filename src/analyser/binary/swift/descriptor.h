#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "binary/macho/image.h"

// Swift describes each context (a module, an extension, a function's body, a protocol or a type) in a record
// of 32-bit words, most of them distances to other things. Every descriptor starts alike:
//
//    0 flags   4 parent   8 name   12 accessor function   16 field records
//
// A struct, an enum or a class goes on with counts of its own, and then with parts that its flags announce,
// such as its generic parameters. This file knows where each fact lies, and nothing of what it means.
namespace ivarfit::binary {

enum class ContextKind : std::uint8_t {
  module = 0,
  extension = 1,
  /// A function's body, or the file of a private declaration.
  anonymous = 2,
  protocol = 3,
  class_type = 16,
  struct_type = 17,
  enum_type = 18,
};

/// A stored property, or a case of an enum.
struct FieldRecord {
  /// Empty if names were stripped.
  std::string_view name;
  /// A mangled name. Null for a case with no payload.
  Pointer type;
  bool is_indirect = false;
  bool is_var = false;
};

/// One clause of a generic signature: `T: P`, `T: Base` or `T: AnyObject`.
struct RequirementRecord {
  /// A mangled name.
  Pointer subject;
  /// Null unless it names a Swift protocol.
  Pointer protocol;
  bool demands_class = false;
};

/// Throws wherever the file is damaged.
class Descriptor {
 public:
  Descriptor(const Image& image, std::uint64_t address)
      : image_(image), address_(address), flags_(image.u32(address)) {}

  [[nodiscard]] std::uint64_t address() const { return address_; }
  [[nodiscard]] ContextKind kind() const { return static_cast<ContextKind>(bits_of(flags_, 0, 5)); }
  [[nodiscard]] bool is_type() const;
  [[nodiscard]] bool is_class() const { return kind() == ContextKind::class_type; }
  [[nodiscard]] bool is_generic() const { return flag(7); }
  [[nodiscard]] bool is_actor() const { return is_class() && flag(23); }
  [[nodiscard]] bool is_class_bound_protocol() const { return !flag(16); }
  /// A C type, which every file that uses it describes again.
  [[nodiscard]] bool is_imported() const { return bits_of(flags_, 16, 2) == 2; }
  /// Not generic, and yet its metadata is finished only at run time.
  [[nodiscard]] bool is_completed_at_run_time() const { return bits_of(flags_, 16, 2) == 1; }

  [[nodiscard]] Pointer parent() const { return indirectable(image_, address_ + 4); }
  /// For an imported type, its name in C.
  [[nodiscard]] std::string_view name() const;
  /// Whether `name()` is that of the C enum whose codes this error type wraps.
  [[nodiscard]] bool is_imported_error() const { return imported_fact('R').has_value(); }
  /// Of an extension, a mangled name.
  [[nodiscard]] Pointer extended_type() const { return image_.relative(address_ + 8); }
  /// Of a class, a mangled name.
  [[nodiscard]] Pointer superclass() const { return image_.relative(address_ + 20); }

  /// Stored properties, or cases.
  [[nodiscard]] std::uint64_t field_count() const;
  /// Absent if reflection metadata was stripped, or was never made, as for an `@objc` enum.
  [[nodiscard]] std::optional<std::vector<FieldRecord>> field_records() const;
  /// In a struct's metadata, in words.
  [[nodiscard]] std::uint32_t position_of_field_offsets() const { return word(24); }

  /// With those of the contexts around it.
  [[nodiscard]] std::uint32_t parameter_count() const;
  [[nodiscard]] std::vector<RequirementRecord> requirements() const;
  /// What the runtime makes the metadata of a generic type's instances from.
  [[nodiscard]] std::uint64_t generic_pattern() const;
  /// Where the Objective-C half of a class is, for one that the runtime builds.
  [[nodiscard]] std::optional<std::uint64_t> class_data() const;

  /// Follows a distance whose low bit says that it leads to a pointer, as it must to reach another file.
  static Pointer indirectable(const Image& image, std::uint64_t address);

 private:
  [[nodiscard]] bool flag(unsigned bit) const { return bits_of(flags_, bit, 1) != 0; }
  [[nodiscard]] std::uint32_t word(std::uint64_t offset) const { return image_.u32(address_ + offset); }
  [[nodiscard]] std::uint64_t signature() const;
  [[nodiscard]] std::optional<std::string_view> imported_fact(char key) const;

  const Image& image_;
  std::uint64_t address_;
  std::uint32_t flags_;
};

}  // namespace ivarfit::binary
