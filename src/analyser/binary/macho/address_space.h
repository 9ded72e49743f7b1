#pragma once

#include <llvm/Object/MachO.h>

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "binary/bytes.h"

namespace ivarfit::binary {

struct Segment {
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  /// What the file holds of it. The rest is zero.
  std::string_view contents;
  bool writable = false;
};

struct Section {
  std::string_view segment;
  std::string_view name;
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  std::uint32_t relocations_offset = 0;
  std::uint32_t relocation_count = 0;
  /// For a section of pointers to symbols, where their names start in the indirect symbol table.
  std::optional<std::uint32_t> first_indirect_symbol;

  /// The second has noncopyable types, which older runtimes must not find.
  [[nodiscard]] bool lists_swift_types() const {
    return name == "__swift5_types" || name == "__swift5_types2" || name == "__swift5_protos";
  }
};

/// A Mach-O file's bytes by the addresses that they would be loaded at. Only what is read is touched.
class AddressSpace {
 public:
  explicit AddressSpace(const llvm::object::MachOObjectFile& object);

  [[nodiscard]] const llvm::object::MachOObjectFile& object() const { return object_; }
  [[nodiscard]] Bytes file() const { return {object_.getData(), "the file"}; }
  [[nodiscard]] unsigned word_size() const { return word_size_; }
  /// The address of the Mach-O header.
  [[nodiscard]] std::uint64_t base() const { return base_; }
  /// Both in the order of the load commands, by which fixups and relocations number them.
  [[nodiscard]] std::span<const Segment> segments() const { return segments_; }
  [[nodiscard]] std::span<const Section> sections() const { return sections_; }

  [[nodiscard]] bool holds(std::uint64_t address) const { return region_of(address) != nullptr; }
  /// From `address` to the end of its segment, or in an object file of its section.
  [[nodiscard]] Bytes at(std::uint64_t address) const;

  /// A private copy of a segment's contents, which at() reads from then on.
  std::span<char> edit(std::size_t segment);

 private:
  [[nodiscard]] const Segment* region_of(std::uint64_t address) const;
  template <typename Command, typename ReadSection>
  void add_segment(const Command& command, const char* command_start, ReadSection read_section);

  const llvm::object::MachOObjectFile& object_;
  unsigned word_size_;
  std::uint64_t base_ = 0;
  std::vector<Segment> segments_;
  std::vector<Section> sections_;
  /// By address.
  std::vector<Segment> regions_;
  std::deque<std::string> copies_;
};

}  // namespace ivarfit::binary
