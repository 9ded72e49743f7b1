#include "binary/dwarf/dwarf.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/DebugInfo/DWARF/DWARFUnit.h>

#include "binary/dwarf/dwarf_layout.h"
#include "binary/limits.h"
#include "layout/duplicates.h"
#include "support/error.h"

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

  void collect(llvm::DWARFUnit& unit) {
    if (!is_c_family(unit.getUnitDIE())) return;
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
    if (name.empty() || is_system_file(location.file) || location.line == 0 || name.starts_with("__block_") ||
        name.starts_with("__Block_")) {
      return;
    }
    Type type = *layouts_.layout_of(record.layout);
    type.name = qualified_name_of(record.name);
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
  std::optional<std::string> fault;
  const auto remember = [&fault](llvm::Error error) {
    const std::string message = llvm::toString(std::move(error));
    if (!fault) fault = message.substr(0, message.find('\n'));
  };
  // No type's description needs a Mach-O file's relocations, and LLVM knows only some of them.
  using Relocations = llvm::DWARFContext::ProcessDebugRelocations;
  const auto context = llvm::DWARFContext::create(
      object, object.isELF() ? Relocations::Process : Relocations::Ignore, nullptr, "", remember, remember);
  DwarfReader reader(path, target, object.isELF(), types, locations);
  for (const auto& unit : context->normal_units()) reader.collect(*unit);
  const std::optional<std::string> record_fault = reader.add_records();
  if (fault || record_fault) throw Error("its DWARF is damaged: {}", fault ? *fault : *record_fault);
}

}  // namespace ivarfit::binary
