#include "surgery.h"

#include <algorithm>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "support/process.h"

namespace ivarfit::test {
namespace {

using namespace llvm::MachO;

constexpr std::uint32_t largest_pointer32 = 0x100000;
constexpr std::uint64_t chain_page_size = 0x4000;

std::vector<segment_command_64> segments_of(const llvm::object::MachOObjectFile& object) {
  std::vector<segment_command_64> segments;
  for (const auto& command : object.load_commands()) {
    if (command.C.cmd == LC_SEGMENT_64) segments.push_back(object.getSegment64LoadCommand(command));
    if (command.C.cmd != LC_SEGMENT) continue;
    const segment_command narrow = object.getSegmentLoadCommand(command);
    segments.push_back({.vmaddr = narrow.vmaddr,
                        .vmsize = narrow.vmsize,
                        .fileoff = narrow.fileoff,
                        .filesize = narrow.filesize});
  }
  return segments;
}

struct Slot {
  std::uint64_t value = 0;
  std::optional<std::uint64_t> import;
  /// In a 32-bit chain, an integer that serves as a link.
  bool borrowed = false;
};

/// Every other arm64e pointer is signed, so that both kinds are met.
std::uint64_t encode(const Slot& slot, unsigned format, std::uint64_t base, std::uint64_t distance,
                     bool sign) {
  if (format == DYLD_CHAINED_PTR_32) {
    const std::uint64_t bias = slot.borrowed ? (0x4000000 + largest_pointer32) / 2 : 0;
    return (distance / 4 << 26) | (slot.import ? 1ULL << 31 | *slot.import : slot.value + bias);
  }
  if (format == DYLD_CHAINED_PTR_64 || format == DYLD_CHAINED_PTR_64_OFFSET) {
    const std::uint64_t target = slot.value - (format == DYLD_CHAINED_PTR_64 ? 0 : base);
    return (distance / 4 << 51) | (slot.import ? 1ULL << 63 | *slot.import : target);
  }
  const std::uint64_t signature = sign ? 1ULL << 63 | 2ULL << 49 | 1ULL << 48 | 0xc093ULL << 32 : 0;
  const std::uint64_t target = slot.value - (format == DYLD_CHAINED_PTR_ARM64E && !sign ? 0 : base);
  return (distance / 8 << 51) | signature | (slot.import ? 1ULL << 62 | *slot.import : target);
}

}  // namespace

struct Patient::Chains {
  std::vector<std::string> imports;
  /// The addresses at which chains start.
  std::vector<std::uint64_t> starts;
};

Patient::Patient(const std::string& path)
    : original_(read_file(path)),
      bytes_(original_),
      object_(llvm::cantFail(llvm::object::ObjectFile::createMachOObjectFile({original_, ""}))) {}

std::uint64_t Patient::offset_of(std::uint64_t address) const {
  for (const segment_command_64& segment : segments_of(*object_)) {
    if (address - segment.vmaddr < segment.filesize) return address - segment.vmaddr + segment.fileoff;
  }
  throw std::runtime_error("the address is not in the file");
}

std::uint64_t Patient::address_of_symbol(std::string_view name) const {
  for (const llvm::object::SymbolRef symbol : object_->symbols()) {
    if (llvm::cantFail(symbol.getName()) == llvm::StringRef(name)) return llvm::cantFail(symbol.getAddress());
  }
  throw std::runtime_error("no symbol " + std::string(name));
}

std::uint64_t Patient::symbol(std::string_view name) const { return offset_of(address_of_symbol(name)); }

std::uint64_t Patient::command(std::uint32_t kind) const {
  for (const auto& command : object_->load_commands()) {
    if (command.C.cmd == kind) return static_cast<std::uint64_t>(command.Ptr - original_.data());
  }
  throw std::runtime_error("no such load command");
}

std::uint64_t Patient::section_header(std::string_view name) const {
  for (const llvm::object::SectionRef section : object_->sections()) {
    const llvm::StringRef stored = llvm::cantFail(section.getName());
    if (stored == llvm::StringRef(name)) return static_cast<std::uint64_t>(stored.data() - original_.data());
  }
  throw std::runtime_error("no section " + std::string(name));
}

void Patient::replace_bind_opcodes(std::string_view opcodes) {
  const std::uint64_t info = command(LC_DYLD_INFO_ONLY);
  put(info + offsetof(dyld_info_command, bind_off), static_cast<std::uint32_t>(bytes_.size()));
  put(info + offsetof(dyld_info_command, bind_size), static_cast<std::uint32_t>(opcodes.size()));
  bytes_ += opcodes;
}

Patient::Chains Patient::write_chains(unsigned format) {
  const unsigned word = object_->getBytesInAddress();
  const auto stored_at = [&](std::uint64_t address) {
    std::uint64_t value = 0;
    std::memcpy(&value, &original_[offset_of(address)], word);
    return value;
  };
  Chains chains;
  std::map<std::uint64_t, Slot> slots;
  llvm::Error error = llvm::Error::success();
  for (const auto& rebase : object_->rebaseTable(error))
    slots[rebase.address()] = {stored_at(rebase.address())};
  for (const auto& bind : object_->bindTable(error)) {
    slots[bind.address()] = {.import = chains.imports.size()};
    chains.imports.push_back(bind.symbolName().str());
  }
  llvm::cantFail(std::move(error));

  if (format == DYLD_CHAINED_PTR_32) {
    // ld64 borrows an integer only to bridge a gap; borrowing all that are near reaches sizes and nulls too.
    for (const auto& [address, slot] : std::map(slots)) {
      for (const std::uint64_t near : {address - 4, address - 8}) {
        const bool on_page = near / chain_page_size == address / chain_page_size;
        if (on_page && stored_at(near) < largest_pointer32)
          slots.try_emplace(near, Slot{stored_at(near), std::nullopt, true});
      }
    }
  }

  std::uint64_t base = 0;
  for (const segment_command_64& segment : segments_of(*object_)) {
    if (segment.fileoff == 0 && segment.filesize != 0) base = segment.vmaddr;
  }
  bool sign = false;
  bool linked_to = false;
  for (auto slot = slots.begin(); slot != slots.end(); ++slot) {
    const auto next = std::next(slot);
    if (!linked_to) chains.starts.push_back(slot->first);
    linked_to = next != slots.end() && next->first / chain_page_size == slot->first / chain_page_size &&
                next->first - slot->first <= (word == 4 ? 124 : 8188);
    sign = !sign;
    const std::uint64_t value =
        encode(slot->second, format, base, linked_to ? next->first - slot->first : 0, sign);
    bytes_.replace(offset_of(slot->first), word, bytes_of(value).substr(0, word));
  }
  return chains;
}

void Patient::chain_fixups(unsigned format, unsigned import_format) {
  const Chains chains = write_chains(format);
  const std::vector<segment_command_64> segments = segments_of(*object_);

  std::string offsets = bytes_of(static_cast<std::uint32_t>(segments.size()));
  std::string starts;
  for (const segment_command_64& segment : segments) {
    std::string page;
    for (const std::uint64_t start : chains.starts) {
      if (start - segment.vmaddr >= segment.filesize) continue;
      if (start - segment.vmaddr >= chain_page_size)
        throw std::runtime_error("a segment has more than one page");
      page += bytes_of(static_cast<std::uint16_t>(start - segment.vmaddr));
    }
    offsets +=
        bytes_of(static_cast<std::uint32_t>(page.empty() ? 0 : 4 + 4 * segments.size() + starts.size()));
    if (page.empty()) continue;
    if (page.size() > 2) {
      page.back() = static_cast<char>(page.back() | DYLD_CHAINED_PTR_START_LAST >> 8);
      page.insert(0, bytes_of<std::uint16_t>(DYLD_CHAINED_PTR_START_MULTI | 1));
    }
    starts += bytes_of(static_cast<std::uint32_t>(22 + page.size())) +
              bytes_of<std::uint16_t>(chain_page_size) + bytes_of(static_cast<std::uint16_t>(format)) +
              bytes_of(segment.fileoff) + bytes_of(largest_pointer32) + bytes_of<std::uint16_t>(1) + page;
  }

  std::string imports;
  std::string names;
  for (const std::string& name : chains.imports) {
    if (import_format == DYLD_CHAINED_IMPORT_ADDEND64) {
      imports += bytes_of<std::uint64_t>(names.size() << 32 | 0xfffe) + bytes_of<std::uint64_t>(0);
    } else {
      imports += bytes_of(static_cast<std::uint32_t>(names.size() << 9 | 0xfe));
      if (import_format == DYLD_CHAINED_IMPORT_ADDEND) imports += bytes_of<std::uint32_t>(0);
    }
    names += name + '\0';
  }

  dyld_chained_fixups_header header{.starts_offset = sizeof(header), .imports_format = import_format};
  header.imports_offset = static_cast<std::uint32_t>(sizeof(header) + offsets.size() + starts.size());
  header.symbols_offset = static_cast<std::uint32_t>(header.imports_offset + imports.size());
  header.imports_count = static_cast<std::uint32_t>(chains.imports.size());
  const std::string payload = bytes_of(header) + offsets + starts + imports + names;

  // The new command is shorter than the old, so a harmless one fills the rest.
  const std::uint64_t info = command(LC_DYLD_INFO_ONLY);
  put(info, linkedit_data_command{LC_DYLD_CHAINED_FIXUPS, 16, static_cast<std::uint32_t>(bytes_.size()),
                                  static_cast<std::uint32_t>(payload.size())});
  put(info + 16, rpath_command{LC_RPATH, 32, 12});
  put<std::uint32_t>(info + 28, '/');
  ++*reinterpret_cast<unsigned char*>(&bytes_[offsetof(mach_header, ncmds)]);
  bytes_ += payload;
}

void Patient::thread_binds() {
  const Chains chains = write_chains(DYLD_CHAINED_PTR_ARM64E);
  std::string opcodes{'\xd0', static_cast<char>(chains.imports.size())};
  for (const std::string& name : chains.imports)
    opcodes +=
        std::string{'\x3e', BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM} + name + std::string{'\0', '\x90'};
  replace_bind_opcodes(opcodes + std::string{'\x72', '\0', '\xd1', '\0'});
}

}  // namespace ivarfit::test
