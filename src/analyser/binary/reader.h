#pragma once

#include <llvm/Object/ObjectFile.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "binary/containers/binary.h"
#include "binary/dwarf/dwarf.h"
#include "binary/objc/classes.h"
#include "model/model.h"

namespace ivarfit::binary {

/// Reads slices of binaries into one report. Chains are left unresolved.
class Reader {
 public:
  enum class Purpose : std::uint8_t { listing, superclasses };

  /// A fault of the file, or of a member or class in it, becomes one of the report's problems.
  /// Returns the classes that were added, until the next call.
  std::span<Type> read(const Binary& binary, const Slice& slice, Purpose purpose);

  /// Joins what one file says about another: a dSYM's locations, and Swift's second names.
  Report finish();

 private:
  struct LinkedImage {
    std::string uuid;
    std::size_t first_type;
    std::size_t end_type;
  };

  void read_archive(llvm::MemoryBufferRef archive, const Binary& binary, Target target, Purpose purpose);
  void read_object(const llvm::object::ObjectFile& object, const std::string& path, Target target,
                   Purpose purpose);

  Report report_;
  DebugTypes records_;
  SwiftFindings swift_;
  std::vector<LinkedImage> images_;
  std::map<std::string, ClassLocations> locations_by_uuid_;
};

}  // namespace ivarfit::binary
