#pragma once

#include <llvm/Object/ObjectFile.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "binary/containers/binary.h"
#include "binary/dwarf/dwarf.h"
#include "binary/objc/classes.h"
#include "model/model.h"

namespace ivarfit::binary {

/// Reads slices of binaries into one report, and their Swift types into `universe`. Chains are left
/// unresolved.
class Reader {
 public:
  enum class Purpose : std::uint8_t { listing, superclasses };

  explicit Reader(swift::Universe& universe) : universe_(universe) {}

  /// A fault of the file, or of a member or class in it, becomes one of the report's problems.
  /// `doubt` is given to every type that is read for superclasses.
  void read(const Binary& binary, const Slice& slice, Purpose purpose,
            const std::optional<Doubt>& doubt = {});

  /// Joins what one file says about another: a dSYM's locations and symbols, and Swift's second names.
  Report finish();

 private:
  struct LinkedImage {
    std::string uuid;
    /// Empty unless it is a file on disk.
    std::string path;
    std::size_t first_type;
    std::size_t end_type;
    HiddenTypes hidden;
  };

  void read_archive(llvm::MemoryBufferRef archive, const Binary& binary, Target target, Purpose purpose);
  void read_object(const llvm::object::ObjectFile& object, const Binary& binary, const std::string& path,
                   Target target, Purpose purpose);
  void reveal_hidden_types(LinkedImage& image);

  Report report_;
  swift::Universe& universe_;
  DebugTypes records_;
  SwiftAliases aliases_;
  std::vector<LinkedImage> images_;
  std::map<std::string, ClassLocations> locations_by_uuid_;
  std::map<std::string, std::function<Contents()>> dsyms_by_uuid_;
};

}  // namespace ivarfit::binary
