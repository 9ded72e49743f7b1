#pragma once

#include <llvm/DebugInfo/DWARF/DWARFDie.h>

#include <cstdint>
#include <optional>
#include <string>

// Reading single DWARF entries: their attributes, and their names as C and C++ spell them.
namespace ivarfit::binary {

using Die = llvm::DWARFDie;

std::optional<std::uint64_t> number_of(Die die, llvm::dwarf::Attribute attribute);
Die type_of(Die die);
bool is_record(Die die);
bool is_declaration(Die die);

/// Empty if it has none.
std::string_view short_name_of(Die die);
/// With its namespaces and enclosing records. Empty if it has no name of its own.
std::string qualified_name_of(Die die);
/// "const char *[4]". Throws if it is nested without end.
std::string spelling_of(Die type, unsigned depth = 0);

/// The length of one dimension of an array; absent for `[]`.
std::optional<std::uint64_t> length_of(Die subrange);

}  // namespace ivarfit::binary
