#include "binary/macho/symbols.h"

#include "binary/limits.h"

namespace ivarfit::binary {
namespace {

// An nlist is a name's offset (32 bits), a type and a section (8 each), a description (16) and a value.
constexpr unsigned nlist_type = 4;
constexpr unsigned nlist_value = 8;

bool links_library(std::uint32_t command) {
  using namespace llvm::MachO;
  return command == LC_LOAD_DYLIB || command == LC_LOAD_WEAK_DYLIB || command == LC_REEXPORT_DYLIB ||
         command == LC_LOAD_UPWARD_DYLIB || command == LC_LAZY_LOAD_DYLIB;
}

}  // namespace

Symbols::Symbols(const AddressSpace& space)
    : word_size_(space.word_size()), entry_size_(nlist_value + word_size_) {
  const llvm::MachO::symtab_command table = space.object().getSymtabLoadCommand();
  entries_ = space.file().slice(table.symoff, std::uint64_t{table.nsyms} * entry_size_, "the symbol table");
  names_ = space.file().slice(table.stroff, table.strsize, "the symbol names");
  for (const auto& command : space.object().load_commands()) {
    const bool is_own = command.C.cmd == llvm::MachO::LC_ID_DYLIB;
    if (!is_own && !links_library(command.C.cmd)) continue;
    const Bytes bytes({command.Ptr, command.C.cmdsize}, "a load command");
    (is_own ? install_name_ : libraries_.emplace_back()) =
        bytes.string(bytes.read<std::uint32_t>(8), limits::name_bytes);
  }
}

std::string_view Symbols::name_at(std::uint64_t entry) const {
  return names_.string(entries_.read<std::uint32_t>(entry), limits::encoding_bytes);
}

bool Symbols::is_defined(std::uint64_t entry) const {
  using namespace llvm::MachO;
  return (entries_.read<std::uint8_t>(entry + nlist_type) & (unsigned{N_STAB} | N_TYPE)) == N_SECT;
}

Pointer Symbols::at(std::uint64_t index) const {
  const std::uint64_t entry = index * entry_size_;
  if (is_defined(entry)) return {.address = entries_.word(entry + nlist_value, word_size_)};
  return {.symbol = name_at(entry)};
}

std::optional<std::uint64_t> Symbols::definition_of(std::string_view name) const {
  if (!definitions_) {
    definitions_.emplace();
    for (std::uint64_t entry = 0; entry < entries_.size(); entry += entry_size_) {
      const bool external = (entries_.read<std::uint8_t>(entry + nlist_type) & llvm::MachO::N_EXT) != 0;
      if (external && is_defined(entry))
        definitions_->try_emplace(name_at(entry), entries_.word(entry + nlist_value, word_size_));
    }
  }
  const auto found = definitions_->find(name);
  return found == definitions_->end() ? std::nullopt : std::optional(found->second);
}

std::unordered_map<std::uint64_t, std::string_view> Symbols::starting_with(std::string_view prefix) const {
  std::unordered_map<std::uint64_t, std::string_view> found;
  for (std::uint64_t entry = 0; entry < entries_.size(); entry += entry_size_) {
    if (is_defined(entry) && names_.from(entries_.read<std::uint32_t>(entry)).data().starts_with(prefix))
      found.try_emplace(entries_.word(entry + nlist_value, word_size_), name_at(entry).substr(prefix.size()));
  }
  return found;
}

std::string_view Symbols::library(std::int32_t ordinal) const {
  const auto index = static_cast<std::size_t>(ordinal) - 1;
  return index < libraries_.size() ? libraries_[index] : std::string_view();
}

}  // namespace ivarfit::binary
