#include <algorithm>
#include <unordered_map>

#include "binary/limits.h"
#include "binary/macho/fixups.h"

namespace ivarfit::binary {
namespace {

/// dyld_chained_starts_in_segment.
struct ChainStarts {
  Bytes bytes;

  [[nodiscard]] unsigned page_size() const { return bytes.read<std::uint16_t>(4); }
  [[nodiscard]] unsigned format() const { return bytes.read<std::uint16_t>(6); }
  [[nodiscard]] std::uint32_t largest_pointer() const { return bytes.read<std::uint32_t>(16); }
  [[nodiscard]] unsigned page_count() const { return bytes.read<std::uint16_t>(20); }
  [[nodiscard]] unsigned start(std::uint64_t index) const {
    return bytes.read<std::uint16_t>(22 + 2 * index);
  }
};

/// A 64-bit slot describes itself, so it is decoded when asked for and no chain is walked.
/// A 32-bit chain is too short to jump far and borrows plain integers as links, so it is undone at once.
class ChainedFixups : public Fixups {
 public:
  ChainedFixups(AddressSpace& space, Bytes payload)
      : space_(space),
        imports_(payload.from(payload.read<std::uint32_t>(8))),
        names_(payload.from(payload.read<std::uint32_t>(12))),
        import_count_(payload.read<std::uint32_t>(16)),
        import_format_(payload.read<std::uint32_t>(20)) {
    if (payload.read<std::uint32_t>(0) != 0 || payload.read<std::uint32_t>(24) != 0)
      throw Error("its chained fixups are damaged, or of a version that ivarfit does not know");
    const Bytes image = payload.from(payload.read<std::uint32_t>(4));
    const std::size_t count = std::min<std::size_t>(image.read<std::uint32_t>(0), space.segments().size());
    std::uint64_t copied = 0;
    for (std::size_t segment = 0; segment < count; ++segment) {
      const auto offset = image.read<std::uint32_t>(4 + 4 * segment);
      if (offset == 0) continue;
      const ChainStarts starts{image.from(offset)};
      if (format_ != 0 && format_ != starts.format())
        throw Error("damaged: it mixes formats of chained fixups");
      format_ = starts.format();
      if (format_ != llvm::MachO::DYLD_CHAINED_PTR_32) continue;
      copied += space.segments()[segment].contents.size();
      if (copied > space.file().size()) throw Error("damaged: its segments overlap");
      undo_chains(starts, space.edit(segment), space.segments()[segment].address);
    }
    // An unknown format is one fault of the file, not one of each class.
    if (format_ != 0 && format_ != llvm::MachO::DYLD_CHAINED_PTR_32) std::ignore = decode(1);
  }

  [[nodiscard]] Pointer pointer(std::uint64_t address, std::uint64_t stored) const override {
    if (stored != 0) return format_ == llvm::MachO::DYLD_CHAINED_PTR_32 ? Pointer{stored} : decode(stored);
    const auto bind = binds32_.find(address);
    return bind == binds32_.end() ? Pointer{} : import(bind->second);
  }

 private:
  [[nodiscard]] Pointer decode(std::uint64_t stored) const {
    return decode_chained_pointer(stored, format_, space_.base(),
                                  [this](std::uint64_t index) { return import(index); });
  }

  [[nodiscard]] Pointer import(std::uint64_t index) const {
    if (index >= import_count_) throw Error("damaged: it uses import {} of {}", index, import_count_);
    if (import_format_ == llvm::MachO::DYLD_CHAINED_IMPORT_ADDEND64) {
      const auto entry = imports_.read<std::uint64_t>(16 * index);
      return {.symbol = names_.string(entry >> 32, limits::name_bytes),
              .library = static_cast<std::int16_t>(entry)};
    }
    const std::uint64_t size = import_format_ == llvm::MachO::DYLD_CHAINED_IMPORT_ADDEND ? 8 : 4;
    const auto entry = imports_.read<std::uint32_t>(size * index);
    // The last 15 ordinals are special, and name no library.
    const auto ordinal = static_cast<std::int32_t>(bits_of(entry, 0, 8));
    return {.symbol = names_.string(entry >> 9, limits::name_bytes), .library = ordinal > 0xf0 ? 0 : ordinal};
  }

  void undo_chains(const ChainStarts& starts, std::span<char> contents, std::uint64_t address) {
    using namespace llvm::MachO;
    std::uint64_t chains_left = contents.size() / 4;
    const auto undo = [&](std::uint64_t offset) {
      if (chains_left-- == 0) throw Error("damaged: it has more chained fixups than words");
      undo_chain(starts, contents, address, offset);
    };
    for (std::uint64_t page = 0; page < starts.page_count(); ++page) {
      const unsigned start = starts.start(page);
      if (start == DYLD_CHAINED_PTR_START_NONE) continue;
      if ((start & DYLD_CHAINED_PTR_START_MULTI) == 0) {
        undo(page * starts.page_size() + start);
        continue;
      }
      for (std::uint64_t index = bits_of(start, 0, 15);; ++index) {
        undo(page * starts.page_size() + bits_of(starts.start(index), 0, 15));
        if ((starts.start(index) & DYLD_CHAINED_PTR_START_LAST) != 0) break;
      }
    }
  }

  void undo_chain(const ChainStarts& starts, std::span<char> contents, std::uint64_t address,
                  std::uint64_t offset) {
    const Bytes bytes({contents.data(), contents.size()}, "a chain of fixups");
    for (std::uint64_t step = 1; step != 0; offset += 4 * step) {
      const auto stored = bytes.read<std::uint32_t>(offset);
      step = bits_of(stored, 26, 5);
      auto value = static_cast<std::uint32_t>(bits_of(stored, 0, 26));
      if (bits_of(stored, 31, 1) != 0) {
        binds32_[address + offset] = bits_of(stored, 0, 20);
        value = 0;
      } else if (value > starts.largest_pointer()) {
        value -= (0x4000000 + starts.largest_pointer()) / 2;
      }
      llvm::support::endian::write32le(&contents[offset], value);
    }
  }

  const AddressSpace& space_;
  Bytes imports_;
  Bytes names_;
  std::uint32_t import_count_;
  std::uint32_t import_format_;
  unsigned format_ = 0;
  std::unordered_map<std::uint64_t, std::uint64_t> binds32_;
};

}  // namespace

Pointer decode_chained_pointer(std::uint64_t stored, unsigned format, std::uint64_t base,
                               llvm::function_ref<Pointer(std::uint64_t)> import) {
  using namespace llvm::MachO;
  switch (format) {
    case DYLD_CHAINED_PTR_64:
    case DYLD_CHAINED_PTR_64_OFFSET:
      if (bits_of(stored, 63, 1) != 0) return import(bits_of(stored, 0, 24));
      return {bits_of(stored, 0, 36) + (format == DYLD_CHAINED_PTR_64 ? 0 : base)};
    case DYLD_CHAINED_PTR_ARM64E:
    case DYLD_CHAINED_PTR_ARM64E_USERLAND:
    case DYLD_CHAINED_PTR_ARM64E_USERLAND24:
      if (bits_of(stored, 62, 1) != 0)
        return import(bits_of(stored, 0, format == DYLD_CHAINED_PTR_ARM64E_USERLAND24 ? 24 : 16));
      // A signed pointer's target always counts from the header.
      if (bits_of(stored, 63, 1) != 0) return {bits_of(stored, 0, 32) + base};
      return {bits_of(stored, 0, 43) + (format == DYLD_CHAINED_PTR_ARM64E ? 0 : base)};
    default: throw Error("its chained fixups have pointer format {}, which no app or library uses", format);
  }
}

std::unique_ptr<Fixups> read_chained_fixups(AddressSpace& space, Bytes payload) {
  return std::make_unique<ChainedFixups>(space, payload);
}

}  // namespace ivarfit::binary
