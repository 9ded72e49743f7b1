#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "binary/limits.h"
#include "binary/macho/address_space.h"
#include "binary/macho/fixups.h"
#include "binary/macho/symbols.h"

namespace ivarfit::binary {

/// One Mach-O file as the runtime would see it after loading: bytes by address, and pointers that work.
class Image {
 public:
  /// Throws if the file's data cannot be read at all, as when it is encrypted.
  explicit Image(const llvm::object::MachOObjectFile& object);

  [[nodiscard]] const AddressSpace& space() const { return space_; }
  [[nodiscard]] const Symbols& symbols() const { return symbols_; }
  [[nodiscard]] std::uint64_t word_size() const { return space_.word_size(); }

  [[nodiscard]] std::uint32_t u32(std::uint64_t address) const {
    return space_.at(address).read<std::uint32_t>(0);
  }

  [[nodiscard]] Pointer pointer(std::uint64_t address) const {
    return fixups_->pointer(address, space_.at(address).word(0, space_.word_size()));
  }

  [[nodiscard]] Pointer relative(std::uint64_t address) const {
    return fixups_->relative(address, space_.at(address).read<std::int32_t>(0));
  }

  /// Follows the distance at `address` to a pointer, and then that. The distance's low two bits are flags.
  [[nodiscard]] Pointer through_slot(std::uint64_t address) const;

  /// Absent unless the pointer leads into this file, which it may do by way of a symbol.
  [[nodiscard]] std::optional<std::uint64_t> local_address(const Pointer& pointer) const {
    return pointer.symbol.empty() ? pointer.address : symbols_.definition_of(pointer.symbol);
  }
  /// Throws unless the pointer leads into this file.
  [[nodiscard]] std::uint64_t address_of(const Pointer& pointer) const;

  /// Empty for a null pointer.
  [[nodiscard]] std::string_view string(const Pointer& pointer,
                                        std::size_t longest = limits::name_bytes) const {
    return pointer ? space_.at(address_of(pointer)).string(0, longest) : std::string_view();
  }

 private:
  AddressSpace space_;
  Symbols symbols_;
  std::unique_ptr<Fixups> fixups_;
};

}  // namespace ivarfit::binary
