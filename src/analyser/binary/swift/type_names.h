#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "binary/swift/descriptor.h"
#include "swift/types/type_tree.h"

namespace ivarfit::binary {

/// Turns one file's descriptors and mangled names into types. Each is worked out once.
class TypeNames {
 public:
  TypeNames(const Image& image, Atom path, swift::TypePool& types)
      : image_(image), path_(path), types_(types) {}

  struct Context {
    /// What the names of the types within it start with.
    Atom name;
    /// Null unless it is a type or a protocol.
    swift::TypeRef type = nullptr;
    bool is_private = false;
    /// How many generic parameters each level brings, from the outermost in.
    std::vector<std::uint32_t> levels;
  };

  /// These throw if what they are given is damaged, or leads in a circle.
  const Context& context(std::uint64_t descriptor);
  /// A descriptor here, or the symbol of one elsewhere. Null if it is no type's or protocol's.
  swift::TypeRef referent(const Pointer& descriptor);

  /// A name that cannot be read gives an unresolved type, with the cause.
  swift::TypeRef type(const Pointer& mangled);
  /// In place of a name, there is a function that returns the type.
  [[nodiscard]] bool is_hidden(const Pointer& mangled) const;

  /// The descriptors of the types and protocols that have been met, in that order.
  [[nodiscard]] const std::vector<std::uint64_t>& met() const { return met_; }
  /// The protocols that were spelled out. Only an `@objc` one has no descriptor to refer to.
  [[nodiscard]] const std::vector<swift::TypeRef>& spelled_protocols() const { return spelled_protocols_; }

 private:
  class Surroundings;
  class Descent;

  Context read_context(const Descriptor& descriptor);
  swift::TypeRef demangle(std::uint64_t address);

  const Image& image_;
  Atom path_;
  swift::TypePool& types_;
  unsigned depth_ = 0;
  std::unordered_map<std::uint64_t, Context> contexts_;
  std::unordered_map<std::uint64_t, swift::TypeRef> types_by_address_;
  /// By where the symbol's text lies.
  std::unordered_map<const char*, swift::TypeRef> imports_;
  std::vector<std::uint64_t> met_;
  std::vector<swift::TypeRef> spelled_protocols_;
};

}  // namespace ivarfit::binary
