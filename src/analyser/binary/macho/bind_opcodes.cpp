#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "binary/limits.h"
#include "binary/macho/fixups.h"

namespace ivarfit::binary {
namespace {

// The first arm64e files chained their pointers, but still listed their imports in opcodes.
constexpr unsigned bind_opcode_threaded = 0xd0;

/// Rebased pointers hold their target already, so only binds are read. Lazy ones fill only the slots
/// of function stubs, which class metadata never uses.
class BindOpcodes : public Fixups {
 public:
  BindOpcodes(const AddressSpace& space, const Symbols& symbols)
      : space_(space), binds_left_(space.file().size() / 2) {
    run({llvm::toStringRef(space.object().getDyldInfoBindOpcodes()), "the bind opcodes"});
    if (!threaded_) run({llvm::toStringRef(space.object().getDyldInfoWeakBindOpcodes()), "the bind opcodes"});
    read_external_relocations(symbols);
    std::ranges::stable_sort(binds_, {}, &Bind::address);
  }

  [[nodiscard]] Pointer pointer(std::uint64_t address, std::uint64_t stored) const override {
    if (stored != 0 && !threaded_) return {stored};
    if (stored != 0) {
      return decode_chained_pointer(stored, llvm::MachO::DYLD_CHAINED_PTR_ARM64E, space_.base(),
                                    [this](std::uint64_t index) { return threaded_import(index); });
    }
    const auto bind = std::ranges::lower_bound(binds_, address, {}, &Bind::address);
    return bind != binds_.end() && bind->address == address ? imports_[bind->import] : Pointer{};
  }

 private:
  struct Bind {
    std::uint64_t address;
    std::size_t import;
  };

  void run(Bytes opcodes) {
    using namespace llvm::MachO;
    const std::uint64_t word = space_.word_size();
    for (std::uint64_t next = 0; next < opcodes.size();) {
      const auto byte = opcodes.read<std::uint8_t>(next++);
      const unsigned immediate = byte & BIND_IMMEDIATE_MASK;
      switch (byte & BIND_OPCODE_MASK) {
        case BIND_OPCODE_DONE: return;
        case BIND_OPCODE_SET_DYLIB_ORDINAL_IMM: import_.library = static_cast<std::int32_t>(immediate); break;
        case BIND_OPCODE_SET_DYLIB_ORDINAL_ULEB:
          import_.library = static_cast<std::int32_t>(opcodes.uleb(next));
          break;
        case BIND_OPCODE_SET_DYLIB_SPECIAL_IMM: import_.library = 0; break;
        case BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM:
          import_.symbol = opcodes.string(next, limits::encoding_bytes);
          next += import_.symbol.size() + 1;
          break;
        case BIND_OPCODE_SET_TYPE_IMM: break;
        case BIND_OPCODE_SET_ADDEND_SLEB: opcodes.sleb(next); break;
        case BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB:
          segment_ = immediate;
          offset_ = opcodes.uleb(next);
          break;
        case BIND_OPCODE_ADD_ADDR_ULEB: offset_ += opcodes.uleb(next); break;
        case BIND_OPCODE_DO_BIND: bind(1, 0); break;
        case BIND_OPCODE_DO_BIND_ADD_ADDR_ULEB: bind(1, opcodes.uleb(next)); break;
        case BIND_OPCODE_DO_BIND_ADD_ADDR_IMM_SCALED: bind(1, immediate * word); break;
        case BIND_OPCODE_DO_BIND_ULEB_TIMES_SKIPPING_ULEB: {
          const std::uint64_t count = opcodes.uleb(next);
          bind(count, opcodes.uleb(next));
          break;
        }
        case bind_opcode_threaded:
          // Sub-opcode 0 gives the size of the table of imports; 1 starts a chain, which needs no walk.
          if (immediate == 0) opcodes.uleb(next);
          threaded_ = true;
          break;
        default: throw Error("damaged: it has the unknown bind opcode {:#x}", byte);
      }
    }
  }

  void bind(std::uint64_t count, std::uint64_t skip) {
    if (threaded_ || imports_.empty() || imports_.back().symbol.data() != import_.symbol.data() ||
        imports_.back().library != import_.library) {
      imports_.push_back(import_);
    }
    if (threaded_) return;
    if (count > binds_left_) throw Error("damaged: it binds more pointers than the file has room for");
    binds_left_ -= count;
    // Most binds are these, two or three a class, and no layout depends on them.
    const bool needed =
        !import_.symbol.starts_with("__objc_empty_") && !import_.symbol.starts_with("_OBJC_METACLASS_$_");
    for (; count != 0; --count, offset_ += space_.word_size() + skip) {
      // The linker steps backwards by overflowing a word.
      if (space_.word_size() == 4) offset_ = static_cast<std::uint32_t>(offset_);
      if (segment_ >= space_.segments().size() || offset_ >= space_.segments()[segment_].size)
        throw Error("damaged: it binds a pointer outside its segments");
      if (needed) binds_.push_back({space_.segments()[segment_].address + offset_, imports_.size() - 1});
    }
  }

  [[nodiscard]] Pointer threaded_import(std::uint64_t index) const {
    if (index >= imports_.size()) throw Error("damaged: it uses import {} of {}", index, imports_.size());
    return imports_[index];
  }

  /// Files linked for iOS 3.0, Mac OS X 10.5 or earlier have these instead of opcodes.
  void read_external_relocations(const Symbols& symbols) {
    const llvm::MachO::dysymtab_command table = space_.object().getDysymtabLoadCommand();
    const Bytes entries = space_.file().slice(table.extreloff, 8ULL * table.nextrel, "the relocations");
    const auto origin = std::ranges::find_if(space_.segments(), [&](const Segment& segment) {
      return segment.writable || space_.word_size() == 4;
    });
    if (origin == space_.segments().end()) return;
    for (std::uint64_t entry = 0; entry < entries.size(); entry += 8) {
      binds_.push_back({origin->address + entries.read<std::uint32_t>(entry), imports_.size()});
      imports_.push_back(symbols.at(bits_of(entries.read<std::uint32_t>(entry + 4), 0, 24)));
    }
  }

  const AddressSpace& space_;
  std::uint64_t binds_left_;
  bool threaded_ = false;
  std::vector<Pointer> imports_;
  std::vector<Bind> binds_;

  // The opcodes' registers.
  Pointer import_;
  std::size_t segment_ = 0;
  std::uint64_t offset_ = 0;
};

}  // namespace

std::unique_ptr<Fixups> read_bind_opcodes(const AddressSpace& space, const Symbols& symbols) {
  return std::make_unique<BindOpcodes>(space, symbols);
}

}  // namespace ivarfit::binary
