#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "binary/macho/address_space.h"

namespace ivarfit::binary {

/// Where a stored pointer leads: to an address in this file, to a symbol, or nowhere.
/// In an object file, address 0 is data like any other.
struct Pointer {
  std::optional<std::uint64_t> address;
  std::string_view symbol;
  /// Which of the linked libraries exports the symbol, from 1. Other values name none.
  std::int32_t library = 0;

  explicit operator bool() const { return address || !symbol.empty(); }
};

/// The symbol table and the list of linked libraries.
class Symbols {
 public:
  explicit Symbols(const AddressSpace& space);

  /// An entry's address, or its name if this file does not define it.
  [[nodiscard]] Pointer at(std::uint64_t index) const;
  /// With a flat namespace or weak definitions, a file binds even to what it defines itself.
  [[nodiscard]] std::optional<std::uint64_t> definition_of(std::string_view name) const;
  /// The symbols defined here whose names start with `prefix`: the rest of each name, by address.
  [[nodiscard]] std::unordered_map<std::uint64_t, std::string_view> starting_with(
      std::string_view prefix) const;
  /// This file's own, if it is a library.
  [[nodiscard]] std::string_view install_name() const { return install_name_; }
  /// The install name, or nothing.
  [[nodiscard]] std::string_view library(std::int32_t ordinal) const;

 private:
  [[nodiscard]] std::string_view name_at(std::uint64_t entry) const;
  [[nodiscard]] bool is_defined(std::uint64_t entry) const;

  unsigned word_size_;
  unsigned entry_size_;
  Bytes entries_;
  Bytes names_;
  std::string_view install_name_;
  std::vector<std::string_view> libraries_;
  mutable std::optional<llvm::DenseMap<llvm::StringRef, std::uint64_t>> definitions_;
};

}  // namespace ivarfit::binary
