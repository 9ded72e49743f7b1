#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "binary/macho/address_space.h"
#include "binary/macho/symbols.h"

// A pointer on disk is not yet a pointer. Mach-O has had three ways to say what it will become:
//   - an object file lists relocations beside each section;
//   - an older linked file stores plain addresses, and a program of opcodes names the imports;
//   - a newer one packs the target, or an import's number, into the slot itself (chained fixups).
namespace ivarfit::binary {

class Fixups {
 public:
  virtual ~Fixups() = default;

  /// What the word `stored`, which lies at `address`, becomes at load.
  [[nodiscard]] virtual Pointer pointer(std::uint64_t address, std::uint64_t stored) const = 0;

  /// The same for a 32-bit distance from `address`, as Swift uses.
  [[nodiscard]] virtual Pointer relative(std::uint64_t address, std::int32_t stored) const {
    if (stored == 0) return {};
    return {.address = address + static_cast<std::uint64_t>(stored)};
  }

  /// If the distance at `address` is to a GOT slot that the linker has yet to make, what the slot will hold.
  [[nodiscard]] virtual Pointer future_got_slot(std::uint64_t /*address*/) const { return {}; }
};

std::unique_ptr<Fixups> read_relocations(const AddressSpace& space, const Symbols& symbols);
std::unique_ptr<Fixups> read_bind_opcodes(const AddressSpace& space, const Symbols& symbols);
std::unique_ptr<Fixups> read_chained_fixups(AddressSpace& space, Bytes payload);

/// One slot of a 64-bit chain. `format` is a DYLD_CHAINED_PTR_* value.
Pointer decode_chained_pointer(std::uint64_t stored, unsigned format, std::uint64_t base,
                               llvm::function_ref<Pointer(std::uint64_t)> import);

}  // namespace ivarfit::binary
