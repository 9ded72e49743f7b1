#pragma once

#include <llvm/Object/ObjectFile.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "model/model.h"

namespace ivarfit::binary {

/// DWARF gives every ivar the offset 0, so of a class it is asked only where it was written.
struct ClassLocation {
  Location declaration;
  std::map<std::string_view, Location> ivars;
};
/// Both maps' keys are Atoms.
using ClassLocations = std::map<std::string_view, ClassLocation>;

/// Every unit repeats the records of the headers that it includes; each is kept once.
struct DebugTypes {
  std::vector<Type> records;
  std::unordered_set<std::size_t> digests;
  /// The IDs of the units of split DWARF that were read.
  std::unordered_set<std::uint64_t> split_units;
};

/// Adds the C and C++ records that were declared outside system headers, and the classes' locations.
/// If the DWARF is damaged, or a split part of it is missing, it adds what it can and then throws.
void read_dwarf(const llvm::object::ObjectFile& object, Atom path, Target target, DebugTypes& types,
                ClassLocations& locations);

}  // namespace ivarfit::binary
