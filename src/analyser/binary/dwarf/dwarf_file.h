#pragma once

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ObjectFile.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "binary/containers/binary.h"

namespace ivarfit::binary {

struct DebugUnit {
  llvm::DWARFUnit* entries = nullptr;
  /// The unit whose line table names its files: itself, or for split DWARF its skeleton.
  llvm::DWARFUnit* files = nullptr;
};

/// One object's DWARF, with what -gsplit-dwarf moved out of it into .dwo files or a .dwp package.
class DwarfFile {
 public:
  DwarfFile(const llvm::object::ObjectFile& object, std::string path);
  DwarfFile(const DwarfFile&) = delete;
  DwarfFile& operator=(const DwarfFile&) = delete;

  [[nodiscard]] const std::vector<DebugUnit>& units() const { return units_; }
  /// The .dwo files that were not found, or are from another build.
  [[nodiscard]] const std::vector<std::string>& missing() const { return missing_; }
  /// The first thing that LLVM could not parse, so far.
  [[nodiscard]] const std::optional<std::string>& fault() const { return fault_; }

 private:
  struct SplitFile {
    Contents bytes;
    std::unique_ptr<llvm::object::ObjectFile> object;
    std::unique_ptr<llvm::DWARFContext> context;
    std::map<std::uint64_t, llvm::DWARFUnit*> units_by_id;
  };

  std::unique_ptr<llvm::DWARFContext> context_of(const llvm::object::ObjectFile& object);
  /// Empty if there is no such file. The first time, its type units are added.
  const SplitFile& open_split(const std::string& path);
  void add_split_unit(llvm::DWARFUnit& skeleton, llvm::StringRef name);

  std::string path_;
  std::optional<std::string> fault_;
  std::unique_ptr<llvm::DWARFContext> context_;
  std::map<std::string, SplitFile> split_files_;
  std::vector<DebugUnit> units_;
  std::vector<std::string> missing_;
};

}  // namespace ivarfit::binary
