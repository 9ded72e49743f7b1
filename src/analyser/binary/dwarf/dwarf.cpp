#include "binary/dwarf/dwarf.h"

#include <llvm/DebugInfo/DWARF/DWARFUnit.h>

#include "binary/dwarf/dwarf_layout.h"
#include "binary/limits.h"
#include "layout/duplicates.h"
#include "support/error.h"
#include "support/wording.h"

namespace ivarfit::binary {

namespace dw = llvm::dwarf;

namespace {

bool is_c_family(Die unit) {
  const llvm::StringRef language =
      dw::LanguageString(static_cast<unsigned>(number_of(unit, dw::DW_AT_language).value_or(0)));
  return language == "DW_LANG_C" || language.starts_with("DW_LANG_ObjC") ||
         language.starts_with("DW_LANG_C_plus") || language == "DW_LANG_C89" || language == "DW_LANG_C99" ||
         language == "DW_LANG_C11" || language == "DW_LANG_C17";
}

bool is_objc_class(Die record) { return record.find(dw::DW_AT_APPLE_runtime_class).has_value(); }

class DwarfReader {
 public:
  DwarfReader(Atom path, Target target, bool is_elf, DebugTypes& types, ClassLocations& locations)
      : path_(path), layouts_(target, is_elf), types_(types), locations_(locations) {}

  void collect(const DebugUnit& source) {
    llvm::DWARFUnit& unit = *source.entries;
    layouts_.add_unit(source);
    if (!is_c_family(unit.getUnitDIE())) return;
    // A .dwo that was read through its object file may be among the inputs too.
    const std::optional<std::uint64_t> id = unit.isDWOUnit() ? unit.getDWOId() : std::nullopt;
    if (id && !types_.split_units.insert(*id).second && source.files == source.entries) return;
    for (const llvm::DWARFDebugInfoEntry& entry : unit.dies()) {
      const Die die(&unit, &entry);
      if (die.getTag() == dw::DW_TAG_typedef) {
        const Die record = type_of(die);
        if (record && is_record(record) && short_name_of(record).empty() && !is_declaration(record))
          named_.push_back({die, record});
      } else if (is_record(die) && !is_declaration(die) && !short_name_of(die).empty()) {
        if (is_objc_class(die)) {
          locate_class(die);
        } else {
          layouts_.add_definition(qualified_name_of(die), die);
          named_.push_back({die, die});
        }
      }
    }
  }

  /// Returns the first fault.
  std::optional<std::string> add_records() {
    std::optional<std::string> first_fault;
    std::size_t faults = 0;
    llvm::DenseSet<const llvm::DWARFDebugInfoEntry*> added;
    for (const NamedRecord& record : named_) {
      if (!added.insert(record.layout.getDebugInfoEntry()).second) continue;
      const auto fault = failure_of([&] { add_record(record); });
      if (fault && !first_fault) first_fault = fmt::format("{}: {}", qualified_name_of(record.name), *fault);
      if (fault && ++faults > limits::damaged_parts) break;
    }
    return first_fault;
  }

 private:
  /// An unnamed record goes by its first typedef.
  struct NamedRecord {
    Die name;
    Die layout;
  };

  void locate_class(Die die) {
    // Only the unit that implements a class knows all of its ivars.
    if (!die.find(dw::DW_AT_APPLE_objc_complete_type)) return;
    ClassLocation& location = locations_[Atom(short_name_of(die))];
    location.declaration = layouts_.location_of(die);
    for (const Die member : die.children()) {
      if (member.getTag() == dw::DW_TAG_member)
        location.ivars[Atom(short_name_of(member))] = layouts_.location_of(member);
    }
  }

  void add_record(const NamedRecord& record) {
    // The compiler's own records, for blocks and the runtime, have no line or a reserved name.
    const Location location = layouts_.location_of(record.layout);
    const std::string_view name = short_name_of(record.name);
    if (name.empty() || location.line == 0 || name.starts_with("__block_") || name.starts_with("__Block_"))
      return;
    const bool lacks_skeleton = location.file.empty() && record.layout.getDwarfUnit()->isDWOUnit();
    if (!lacks_skeleton && is_system_file(location.file)) return;
    const std::string full_name = qualified_name_of(record.name);
    if (lacks_skeleton && (full_name.starts_with('_') || full_name.starts_with("std::"))) return;
    Type type = *layouts_.layout_of(record.layout);
    type.name = full_name;
    if (lacks_skeleton) {
      type.notes.push_back(
          {codes::incomplete_debug_info,
           "split DWARF alone names no files, so it may be a system header's; pass the object file"});
    }
    type.image = path_;
    if (types_.digests.insert(digest_of(type)).second) types_.records.push_back(std::move(type));
  }

  Atom path_;
  DwarfLayouts layouts_;
  DebugTypes& types_;
  ClassLocations& locations_;
  std::vector<NamedRecord> named_;
};

}  // namespace

void read_dwarf(const llvm::object::ObjectFile& object, Atom path, Target target, DebugTypes& types,
                ClassLocations& locations) {
  const DwarfFile file(object, path.str());
  DwarfReader reader(path, target, object.isELF(), types, locations);
  for (const DebugUnit& unit : file.units()) reader.collect(unit);
  const std::optional<std::string> record_fault = reader.add_records();
  if (file.fault() || record_fault)
    throw Error("its DWARF is damaged: {}", file.fault() ? *file.fault() : *record_fault);
  if (!file.missing().empty()) {
    throw Error(
        "it was built with -gsplit-dwarf, and its types are in {}, of which no matching copy was found; put "
        "that beside it",
        first_of_many(file.missing().front(), file.missing().size()));
  }
}

}  // namespace ivarfit::binary
