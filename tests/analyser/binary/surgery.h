#pragma once

#include <llvm/Object/MachO.h>

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

// Changes to a Mach-O file that no tool here can make: damage, and the fixups that ld64.lld does not write.
namespace ivarfit::test {

template <typename Number>
std::string bytes_of(Number value) {
  std::string bytes(sizeof(value), '\0');
  std::memcpy(bytes.data(), &value, sizeof(value));
  return bytes;
}

class Patient {
 public:
  explicit Patient(const std::string& path);

  /// Offsets in the file. These throw if there is no such thing.
  [[nodiscard]] std::uint64_t symbol(std::string_view name) const;
  [[nodiscard]] std::uint64_t command(std::uint32_t kind) const;
  [[nodiscard]] std::uint64_t section_header(std::string_view name) const;
  [[nodiscard]] std::uint64_t address_of_symbol(std::string_view name) const;

  template <typename Number>
  void put(std::uint64_t offset, Number value) {
    bytes_.replace(offset, sizeof(value), bytes_of(value));
  }

  void replace_bind_opcodes(std::string_view opcodes);

  /// For a file linked with -no_fixup_chains. `format` is a DYLD_CHAINED_PTR_* value, and `import_format`
  /// a DYLD_CHAINED_IMPORT* one.
  void chain_fixups(unsigned format, unsigned import_format);
  /// The same for the first arm64e files, which listed their imports in opcodes.
  void thread_binds();

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  struct Chains;

  [[nodiscard]] std::uint64_t offset_of(std::uint64_t address) const;
  Chains write_chains(unsigned format);

  std::string original_;
  std::string bytes_;
  std::unique_ptr<llvm::object::MachOObjectFile> object_;
};

}  // namespace ivarfit::test
