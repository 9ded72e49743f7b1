#include "binary/macho/address_space.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace ivarfit::binary {
namespace {

constexpr std::size_t name_field_size = 16;

std::string_view name_field(const char* field) { return {field, strnlen(field, name_field_size)}; }

bool is_zero_fill(std::uint32_t flags) {
  const std::uint32_t type = flags & llvm::MachO::SECTION_TYPE;
  return type == llvm::MachO::S_ZEROFILL || type == llvm::MachO::S_GB_ZEROFILL ||
         type == llvm::MachO::S_THREAD_LOCAL_ZEROFILL;
}

}  // namespace

AddressSpace::AddressSpace(const llvm::object::MachOObjectFile& object)
    : object_(object), word_size_(object.is64Bit() ? 8 : 4) {
  for (const auto& command : object.load_commands()) {
    if (command.C.cmd == llvm::MachO::LC_SEGMENT_64 && object.is64Bit()) {
      add_segment(object.getSegment64LoadCommand(command), command.Ptr,
                  [&](unsigned index) { return object.getSection64(command, index); });
    } else if (command.C.cmd == llvm::MachO::LC_SEGMENT && !object.is64Bit()) {
      add_segment(object.getSegmentLoadCommand(command), command.Ptr,
                  [&](unsigned index) { return object.getSection(command, index); });
    }
  }
  std::erase_if(regions_, [](const Segment& region) { return region.size == 0; });
  std::ranges::sort(regions_, {}, &Segment::address);
}

template <typename Command, typename ReadSection>
void AddressSpace::add_segment(const Command& command, const char* command_start, ReadSection read_section) {
  segments_.push_back({command.vmaddr, command.vmsize,
                       file().slice(command.fileoff, command.filesize, "the file").data(),
                       (command.initprot & llvm::MachO::VM_PROT_WRITE) != 0});
  if (command.fileoff == 0 && command.filesize != 0) base_ = command.vmaddr;
  const bool is_page_zero = command.initprot == 0 && command.filesize == 0;
  if (!object_.isRelocatableObject() && !is_page_zero) regions_.push_back(segments_.back());

  for (unsigned index = 0; index < command.nsects; ++index) {
    const auto section = read_section(index);
    const char* names = command_start + sizeof(command) + index * sizeof(section);
    sections_.push_back({name_field(names + name_field_size), name_field(names), section.addr, section.size,
                         section.reloff, section.nreloc});
    if ((section.flags & llvm::MachO::SECTION_TYPE) == llvm::MachO::S_NON_LAZY_SYMBOL_POINTERS)
      sections_.back().first_indirect_symbol = section.reserved1;
    if (!object_.isRelocatableObject()) continue;
    regions_.push_back({section.addr, section.size});
    if (!is_zero_fill(section.flags))
      regions_.back().contents = file().slice(section.offset, section.size, "the file").data();
  }
}

const Segment* AddressSpace::region_of(std::uint64_t address) const {
  const auto after = std::ranges::upper_bound(regions_, address, {}, &Segment::address);
  if (after == regions_.begin() || address - std::prev(after)->address >= std::prev(after)->size)
    return nullptr;
  return &*std::prev(after);
}

Bytes AddressSpace::at(std::uint64_t address) const {
  const Segment* region = region_of(address);
  if (region == nullptr) throw Error("damaged: it points to {:#x}, which is outside the file", address);
  const std::uint64_t offset = address - region->address;
  if (offset < region->contents.size()) return {region->contents.substr(offset), "a segment"};
  // Swift keeps the offsets that it works out at run time in zero-filled memory.
  static constexpr std::array<char, 8> zeros{};
  return {{zeros.data(), zeros.size()}, "a segment"};
}

std::span<char> AddressSpace::edit(std::size_t segment) {
  Segment& original = segments_.at(segment);
  std::string& copy = copies_.emplace_back(original.contents);
  for (Segment& region : regions_) {
    if (region.address == original.address) region.contents = copy;
  }
  original.contents = copy;
  return copy;
}

}  // namespace ivarfit::binary
