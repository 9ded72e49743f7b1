#include "binary/dwarf/dwarf_file.h"

#include <llvm/DebugInfo/DWARF/DWARFUnit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "support/error.h"

namespace ivarfit::binary {

DwarfFile::DwarfFile(const llvm::object::ObjectFile& object, std::string path)
    : path_(std::move(path)), context_(context_of(object)) {
  for (const auto& unit : context_->normal_units()) {
    units_.push_back({unit.get(), unit.get()});
    const llvm::StringRef name = llvm::dwarf::toStringRef(
        unit->getUnitDIE().find({llvm::dwarf::DW_AT_dwo_name, llvm::dwarf::DW_AT_GNU_dwo_name}));
    // Clang refers to a module in the same way. Its types are the SDK's, or are declared where they are used.
    if (object.isELF() && !name.empty() && !name.ends_with(".pcm")) add_split_unit(*unit, name);
  }
  // It is a .dwo or a .dwp itself, or was built with -gsplit-dwarf=single.
  for (const auto& unit : context_->dwo_units()) {
    if (units_.empty() || units_.front().entries->isDWOUnit()) units_.push_back({unit.get(), unit.get()});
  }
}

std::unique_ptr<llvm::DWARFContext> DwarfFile::context_of(const llvm::object::ObjectFile& object) {
  const auto remember = [this](llvm::Error error) {
    const std::string message = llvm::toString(std::move(error));
    if (!fault_) fault_ = message.substr(0, message.find('\n'));
  };
  // No type's description needs a Mach-O file's relocations, and LLVM knows only some of them.
  using Relocations = llvm::DWARFContext::ProcessDebugRelocations;
  return llvm::DWARFContext::create(object, object.isELF() ? Relocations::Process : Relocations::Ignore,
                                    nullptr, "", remember, remember);
}

const DwarfFile::SplitFile& DwarfFile::open_split(const std::string& path) {
  const auto [entry, is_new] = split_files_.try_emplace(path);
  SplitFile& file = entry->second;
  if (!is_new || !llvm::sys::fs::is_regular_file(path)) return file;
  // One that cannot be read counts as missing.
  std::ignore = failure_of([&] {
    file.bytes = open_file(path);
    file.object = open_object(*file.bytes);
    if (describe_object(*file.object).fault) return;
    file.context = context_of(*file.object);
    for (const auto& unit : file.context->dwo_units()) {
      if (unit->isTypeUnit()) {
        units_.push_back({unit.get(), unit.get()});
      } else if (const std::optional<std::uint64_t> id = unit->getDWOId()) {
        file.units_by_id.emplace(*id, unit.get());
      }
    }
  });
  return file;
}

void DwarfFile::add_split_unit(llvm::DWARFUnit& skeleton, llvm::StringRef name) {
  llvm::SmallString<256> as_built(name);
  if (const char* folder = skeleton.getCompilationDir()) llvm::sys::fs::make_absolute(folder, as_built);
  llvm::SmallString<256> beside(llvm::sys::path::parent_path(path_));
  llvm::sys::path::append(beside, llvm::sys::path::filename(name));
  for (const std::string& candidate : {path_ + ".dwp", beside.str().str(), as_built.str().str()}) {
    const auto& by_id = open_split(candidate).units_by_id;
    if (const auto found = by_id.find(skeleton.getDWOId().value_or(0)); found != by_id.end()) {
      units_.push_back({found->second, &skeleton});
      return;
    }
  }
  missing_.push_back(name.str());
}

}  // namespace ivarfit::binary
