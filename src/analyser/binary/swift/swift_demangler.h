#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The part of Swift 5's mangling that the types of stored properties use.
// What it does not know, it gives no name for.
namespace ivarfit::binary {

enum class Qualify : std::uint8_t { plain, with_modules };

/// Names the type behind a symbolic reference: a control byte `kind`, then a distance at `offset` in the
/// name.
using SymbolicReference = llvm::function_ref<std::string(unsigned kind, std::size_t offset)>;

/// "[String: Any]?" for "SDySSypGSg". The name ends at a zero byte outside any symbolic reference.
std::optional<std::string> demangle_swift_type(std::string_view mangled, SymbolicReference resolve);

/// The type that a symbol describes: "Foundation.URL" for "_$s10Foundation3URLVMn".
std::optional<std::string> demangle_swift_symbol(std::string_view symbol, Qualify qualify);

}  // namespace ivarfit::binary
