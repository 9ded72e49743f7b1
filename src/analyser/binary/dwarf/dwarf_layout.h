#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "binary/dwarf/dwarf_file.h"
#include "binary/dwarf/dwarf_names.h"
#include "model/model.h"

namespace ivarfit::binary {

/// Records' layouts from one file's DWARF. It states every offset and size, but seldom an alignment.
class DwarfLayouts {
 public:
  DwarfLayouts(Target target, bool is_elf) : target_(target), is_elf_(is_elf) {}

  void add_unit(const DebugUnit& unit) { file_tables_[unit.entries] = unit.files; }

  /// A unit may only declare a record that another defines.
  void add_definition(std::string name, Die record) { definitions_.try_emplace(std::move(name), record); }

  /// Throws if the entry makes no sense.
  std::shared_ptr<const Type> layout_of(Die record) { return measure(record, 0).record; }

  Location location_of(Die die);

 private:
  struct Measure {
    /// Absent for a record that the file only declares.
    std::optional<std::uint64_t> size;
    std::uint32_t alignment = 1;
    Value value = Value::other;
    std::shared_ptr<const Type> record;
    /// How many fields `record` has, with all that are nested in it.
    std::uint64_t weight = 0;
    /// Without its virtual bases, which a derived class places itself.
    std::uint32_t alignment_as_base = 1;
    bool has_virtual_base = false;
    /// At any depth, a base whose members the file does not give.
    bool has_declared_base = false;
    bool is_empty = false;
  };

  Measure measure(Die type, unsigned depth);
  Measure measure_anew(Die type, unsigned depth);
  Measure measure_array(Die array, unsigned depth);
  Measure measure_record(Die record, unsigned depth);
  [[nodiscard]] std::uint32_t scalar_alignment(std::uint64_t size) const;
  Field field_of(Die member, const Measure& type);
  void add_member(Die member, const Measure& type, Type& layout, Measure& whole);

  Target target_;
  bool is_elf_;
  std::unordered_map<std::string, Die> definitions_;
  llvm::DenseMap<const llvm::DWARFDebugInfoEntry*, Measure> measures_;
  llvm::DenseMap<const llvm::DWARFUnit*, llvm::DWARFUnit*> file_tables_;
  std::map<std::pair<const llvm::DWARFUnit*, std::uint64_t>, Atom> files_;
};

/// Whether the file belongs to an SDK or a compiler, or is no file.
bool is_system_file(std::string_view path);

}  // namespace ivarfit::binary
