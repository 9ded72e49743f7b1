#include <algorithm>

#include "binary/macho/fixups.h"

namespace ivarfit::binary {
namespace {

struct Relocation {
  std::uint64_t address = 0;
  /// Without one, the stored value is the target's address already.
  std::optional<std::uint32_t> symbol;
  unsigned type = 0;
};

class Relocations : public Fixups {
 public:
  Relocations(const AddressSpace& space, const Symbols& symbols)
      : symbols_(symbols),
        word_size_(space.word_size()),
        cpu_(space.object().getHeader().cputype),
        is_arm64_((cpu_ & ~llvm::MachO::CPU_ARCH_MASK) == llvm::MachO::CPU_TYPE_ARM &&
                  cpu_ != llvm::MachO::CPU_TYPE_ARM) {
    for (const Section& section : space.sections()) {
      if (section.first_indirect_symbol) add_symbol_slots(section, space);
      if (section.name != "__text" && section.segment != "__DWARF" && section.relocation_count != 0) {
        add(section, space.file().slice(section.relocations_offset, 8ULL * section.relocation_count,
                                        "the relocations"));
      }
    }
    std::ranges::stable_sort(relocations_, {}, &Relocation::address);
  }

  [[nodiscard]] Pointer pointer(std::uint64_t address, std::uint64_t stored) const override {
    const std::span<const Relocation> found = at(address);
    if (found.empty() && stored != 0) throw Error("damaged: the pointer at {:#x} has no relocation", address);
    if (found.empty()) return {};
    const Relocation& relocation = found.front();
    // The upper half of a signed pointer says how to sign it.
    if (is_arm64_ && relocation.type == llvm::MachO::ARM64_RELOC_AUTHENTICATED_POINTER)
      stored = static_cast<std::uint64_t>(static_cast<std::int32_t>(stored));
    if (!relocation.symbol) return {stored};
    Pointer target = symbols_.at(*relocation.symbol);
    if (target.address) target.address = bits_of_word(*target.address + stored);
    return target;
  }

  [[nodiscard]] Pointer relative(std::uint64_t address, std::int32_t stored) const override {
    using namespace llvm::MachO;
    const unsigned subtractor = is_arm64_ ? ARM64_RELOC_SUBTRACTOR : X86_64_RELOC_SUBTRACTOR;
    const std::span<const Relocation> found = at(address);
    if (found.empty() || (!is_arm64_ && cpu_ != CPU_TYPE_X86_64)) return Fixups::relative(address, stored);

    std::uint64_t target = address + static_cast<std::uint64_t>(stored);
    for (const Relocation& relocation : found) {
      if (!relocation.symbol) continue;
      const Pointer symbol = symbols_.at(*relocation.symbol);
      if (!symbol.address) return symbol;
      if (found.size() != 2) throw Error("damaged: the distance at {:#x} has half a relocation", address);
      target += relocation.type == subtractor ? 0 - *symbol.address : *symbol.address;
    }
    return {bits_of_word(target)};
  }

  [[nodiscard]] Pointer future_got_slot(std::uint64_t address) const override {
    using namespace llvm::MachO;
    const std::span<const Relocation> found = at(address);
    if (found.size() != 1 || (!is_arm64_ && cpu_ != CPU_TYPE_X86_64)) return {};
    const Relocation& relocation = found.front();
    const unsigned to_got = is_arm64_ ? ARM64_RELOC_POINTER_TO_GOT : X86_64_RELOC_GOT;
    return relocation.symbol && relocation.type == to_got ? symbols_.at(*relocation.symbol) : Pointer{};
  }

 private:
  /// Code for armv7 and i386 brings its own GOT, whose slots the indirect symbol table names.
  void add_symbol_slots(const Section& section, const AddressSpace& space) {
    using namespace llvm::MachO;
    const dysymtab_command tables = space.object().getDysymtabLoadCommand();
    const Bytes numbers = space.file().slice(tables.indirectsymoff + 4ULL * *section.first_indirect_symbol,
                                             section.size / word_size_ * 4, "the indirect symbols");
    for (std::uint64_t slot = 0; slot < numbers.size() / 4; ++slot) {
      const auto number = numbers.read<std::uint32_t>(4 * slot);
      Relocation relocation{.address = section.address + slot * word_size_};
      if ((number & (INDIRECT_SYMBOL_LOCAL | INDIRECT_SYMBOL_ABS)) == 0) relocation.symbol = number;
      relocations_.push_back(relocation);
    }
  }

  void add(const Section& section, Bytes entries) {
    const bool may_scatter = !is_arm64_ && word_size_ == 4;
    for (std::uint64_t entry = 0; entry < entries.size(); entry += 8) {
      const auto first = entries.read<std::uint32_t>(entry);
      const auto second = entries.read<std::uint32_t>(entry + 4);
      const bool scattered = may_scatter && (first & llvm::MachO::R_SCATTERED) != 0;
      Relocation relocation{.address = section.address + (scattered ? bits_of(first, 0, 24) : first),
                            .type = static_cast<unsigned>(scattered ? bits_of(first, 24, 4) : second >> 28)};
      // The second half of a pair has no address of its own.
      if (may_scatter && relocation.type == llvm::MachO::GENERIC_RELOC_PAIR) continue;
      if (!scattered && bits_of(second, 27, 1) != 0) relocation.symbol = bits_of(second, 0, 24);
      relocations_.push_back(relocation);
    }
  }

  [[nodiscard]] std::span<const Relocation> at(std::uint64_t address) const {
    return {std::ranges::lower_bound(relocations_, address, {}, &Relocation::address),
            std::ranges::upper_bound(relocations_, address, {}, &Relocation::address)};
  }

  [[nodiscard]] std::uint64_t bits_of_word(std::uint64_t value) const {
    return word_size_ == 8 ? value : bits_of(value, 0, 32);
  }

  const Symbols& symbols_;
  unsigned word_size_;
  std::uint32_t cpu_;
  bool is_arm64_;
  std::vector<Relocation> relocations_;
};

}  // namespace

std::unique_ptr<Fixups> read_relocations(const AddressSpace& space, const Symbols& symbols) {
  return std::make_unique<Relocations>(space, symbols);
}

}  // namespace ivarfit::binary
