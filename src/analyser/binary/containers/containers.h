#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/MemoryBufferRef.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/target.h"

// Fat files hold slices, and a slice may be an archive of object files.
namespace ivarfit::binary {

enum class Format : std::uint8_t { other, mach_o, fat, archive, elf, bitcode, shared_cache, zip };

/// format_of() looks at no more than this.
inline constexpr std::size_t signature_size = 32;
Format format_of(std::string_view start);

constexpr bool is_apple_container(Format format) {
  return format == Format::mach_o || format == Format::fat || format == Format::archive;
}

inline constexpr std::string_view only_bitcode =
    "it holds only LLVM bitcode, and no compiled code; use a linked build, or one without -flto";

/// One architecture of a file, for one platform.
struct Slice {
  /// As the file names it: "armv7s", or "ppc", which is no Arch. Empty if it is damaged, or holds no code.
  std::string arch_name;
  std::optional<Arch> arch;
  /// An ELF file names none, and an object file need not.
  std::optional<Platform> platform;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  /// Or Swift types of any kind.
  bool has_classes = false;
  bool has_dwarf = false;
  bool is_elf = false;
  bool is_linked = false;
  /// Why it cannot be read, which matters only if it is the one chosen.
  std::optional<std::string> fault;

  [[nodiscard]] bool fits(Target target) const {
    return arch == target.arch && platform.value_or(target.platform) == target.platform;
  }
  /// "arm64 iOS".
  [[nodiscard]] std::string description() const;
};

/// Never throws: a file that cannot be read is one slice with a fault.
/// A thin archive's members are looked for beside the file's identifier, if it is `on_disk`.
std::vector<Slice> slices_of(llvm::MemoryBufferRef file, bool on_disk);

/// What one Mach-O or ELF file is for, and what it holds.
Slice describe_object(const llvm::object::ObjectFile& object);

/// Throws, naming the cause, unless it is Mach-O or ELF.
std::unique_ptr<llvm::object::ObjectFile> open_object(llvm::MemoryBufferRef file);

/// Calls `visit` for each member that is code, until it returns false.
void for_each_member(llvm::MemoryBufferRef archive, bool on_disk,
                     llvm::function_ref<bool(llvm::MemoryBufferRef)> visit);

}  // namespace ivarfit::binary
