#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "swift/types/type_tree.h"

// Swift's mangled names of types, as a tree. spelling_of() prints the result.
namespace ivarfit::swift {

inline constexpr std::size_t longest_mangled_name = 16 << 10;
inline constexpr std::uint32_t deepest_mangled_type = 128;

/// The control bytes that a name in a binary may hold. Each is followed by a 32-bit distance.
enum class Symbolic : std::uint8_t {
  descriptor = 1,
  pointer_to_descriptor = 2,
  accessor_function = 9,
  existential_shape = 10,
  shared_existential_shape = 11,
  objc_protocol = 12,
};

/// What a name takes from the binary that holds it. The defaults suit a name that stands alone.
class NameSurroundings {
 public:
  virtual ~NameSurroundings() = default;

  /// The type or protocol behind the distance that lies `offset` bytes into the name.
  /// Null for the descriptor of an opaque result type.
  virtual TypeRef follow(Symbolic kind, std::size_t offset);
  /// Which declaration a private or local type's name means: see Declaration::identity.
  virtual Atom identify_private(Atom /*name*/) { return {}; }
  /// Hears of each protocol that is spelled out rather than referred to.
  virtual void notice_spelled_protocol(TypeRef /*protocol*/) {}
};

/// `[String: Any]?` for "SDySSypGSg". The name ends at a zero byte outside any distance, and may start with a
/// generic signature. Throws, with the cause, if it is no type.
///
/// A type in an extension takes the extension's module, as in "Foundation.String.Encoding". A type in a
/// function is named as if it were declared beside that function.
TypeRef demangle_type(std::string_view mangled, TypePool& types, NameSurroundings&& surroundings = {});

/// The type or protocol whose metadata or descriptor a symbol is: URL for "_$s10Foundation3URLVMn".
/// Null for another kind of symbol. Throws if it cannot be read.
TypeRef demangle_symbol(std::string_view symbol, TypePool& types);

/// A name for the struct that wraps the imported enum of error codes `codes`. In C it has none.
inline std::string imported_error_name(std::string_view codes) { return std::string(codes) + ".Error"; }

}  // namespace ivarfit::swift
