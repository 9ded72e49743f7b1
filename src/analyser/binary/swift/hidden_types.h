#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "binary/macho/symbols.h"
#include "swift/types/type_tree.h"

// Where an older runtime could not read a mangled name, such as that of a noncopyable type, the compiler
// stores a function in its place. Only a local symbol at that address still spells the type. Stripping
// removes it, and the dSYM keeps it.
namespace ivarfit::binary {

/// The places in one file's declarations where a type is hidden.
class HiddenTypes {
 public:
  /// `place` must stay where it is.
  void add(swift::TypeRef& place, std::uint64_t name_address) { places_.push_back({&place, name_address}); }
  /// A symbol spells a private type's name, and cannot say which of several it means.
  void add_private_type(swift::TypeRef type);

  [[nodiscard]] bool empty() const { return places_.empty(); }
  /// Fills in the types that `symbols`, the file's own or its dSYM's, name.
  void reveal(const Symbols& symbols, swift::TypePool& types);

 private:
  struct Place {
    swift::TypeRef* type;
    std::uint64_t name_address;
  };

  std::vector<Place> places_;
  /// By name. Empty where there are several.
  std::unordered_map<std::string_view, Atom> private_identities_;
};

/// The files that may hold the DWARF of the binary at `path`, where Xcode puts them.
std::vector<std::string> dsyms_beside(const std::string& path);

}  // namespace ivarfit::binary
