#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "binary/swift/descriptor.h"
#include "swift/types/declaration.h"

// Where the compiler knew the layout of a struct or an enum, it stored the size and alignment in the type's
// value witness table, and a struct's field offsets in its metadata:
//
//   metadata - 1 word   the table: eight functions, then size, stride, flags and extra inhabitants
//   metadata            the kind: 0x200 for a struct, 0x201 for an enum
//   metadata + 1 word   the descriptor; the offsets follow
//
// Only code leads from a descriptor to its metadata, so the data sections are searched for that pattern.
// A generic type has no metadata, but its pattern has both facts if they are the same for all arguments.
namespace ivarfit::binary {

struct StoredValue {
  swift::Stored layout;
  /// One for each field of a struct, or none.
  std::vector<std::uint32_t> offsets;
};

class StoredLayouts {
 public:
  explicit StoredLayouts(const Image& image) : image_(image) {}

  /// Absent if the layout is left to the runtime, or was stripped. Throws if what is stored makes no sense.
  std::optional<StoredValue> of(const Descriptor& value);

 private:
  void find_metadata();
  [[nodiscard]] std::optional<swift::Stored> read_witnesses(const Pointer& table) const;
  [[nodiscard]] std::optional<swift::Stored> shared_witnesses(std::string_view symbol) const;
  [[nodiscard]] std::optional<std::uint64_t> offsets_in_pattern(const Descriptor& value) const;

  const Image& image_;
  /// By descriptor.
  std::optional<std::unordered_map<std::uint64_t, std::uint64_t>> metadata_;
};

/// From a record of `__swift5_builtin`, which starts with the mangled name of the type.
swift::Figures read_builtin_record(const Image& image, std::uint64_t record);
inline constexpr std::uint64_t builtin_record_size = 20;

/// Built for a system from before Swift 5, a class has the sizes that resilient types had then.
bool may_store_stale_sizes(const Image& image);

}  // namespace ivarfit::binary
