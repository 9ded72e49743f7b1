#include "binary/containers/elf.h"

#include <llvm/Object/ELFObjectFile.h>

#include "binary/bytes.h"

namespace ivarfit::binary {
namespace {

/// zlib can do no better, and DWARF does far worse.
constexpr std::uint64_t largest_elf_compression = 1100;

template <typename Layout>
void check_sections(const llvm::object::ELFFile<Layout>& file) {
  for (const auto& section : checked(file.sections())) {
    const auto check_relocations = [&](auto relocations) {
      const std::size_t symbols =
          section.sh_link == 0 ? 0 : checked(file.symbols(checked(file.getSection(section.sh_link)))).size();
      for (const auto& relocation : checked(std::move(relocations))) {
        if (relocation.getSymbol(false) >= std::max<std::size_t>(symbols, 1))
          throw Error("damaged: a relocation names a symbol that does not exist");
      }
    };
    if (section.sh_type == llvm::ELF::SHT_REL) check_relocations(file.rels(section));
    if (section.sh_type == llvm::ELF::SHT_RELA) check_relocations(file.relas(section));
    if (section.sh_type == llvm::ELF::SHT_CREL)
      throw Error("its relocations are compact (CREL), which is not read; link it first");
    if ((section.sh_flags & llvm::ELF::SHF_COMPRESSED) == 0) continue;
    const Bytes contents(llvm::toStringRef(checked(file.getSectionContents(section))),
                         "a compressed section");
    // The header's second word is the size when unpacked.
    constexpr unsigned word = Layout::Is64Bits ? 8 : 4;
    if (contents.word(word, word) / largest_elf_compression > contents.size())
      throw Error("damaged: a compressed section claims {} bytes", contents.word(word, word));
  }
}

}  // namespace

Slice describe_elf(const llvm::object::ObjectFile& object) {
  Slice slice{.arch_name = llvm::Triple::getArchTypeName(object.getArch()).str(),
              .is_elf = true,
              .is_linked = !object.isRelocatableObject()};
  for (const llvm::object::SectionRef section : object.sections()) {
    if (checked(section.getName()).starts_with(".debug_info")) slice.has_dwarf = true;
  }
  if (const auto* wide = llvm::dyn_cast<llvm::object::ELF64LEObjectFile>(&object)) {
    if (object.getArch() == llvm::Triple::aarch64) slice.arch = Arch::arm64;
    if (object.getArch() == llvm::Triple::x86_64) slice.arch = Arch::x86_64;
    if (slice.has_dwarf) check_sections(wide->getELFFile());
  } else if (const auto* narrow = llvm::dyn_cast<llvm::object::ELF32LEObjectFile>(&object)) {
    if (object.getArch() == llvm::Triple::arm) slice.arch = Arch::armv7;
    if (object.getArch() == llvm::Triple::x86) slice.arch = Arch::i386;
    if (slice.has_dwarf) check_sections(narrow->getELFFile());
  }
  if (slice.arch) slice.arch_name = name_of(*slice.arch);
  return slice;
}

}  // namespace ivarfit::binary
