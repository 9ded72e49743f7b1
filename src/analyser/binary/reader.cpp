#include "binary/reader.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/MachO.h>

#include "binary/bytes.h"
#include "support/error.h"
#include "support/wording.h"

namespace ivarfit::binary {
namespace {

void locate(std::span<Type> classes, const ClassLocations& locations) {
  for (Type& type : classes) {
    const auto found = locations.find(type.name);
    if (found == locations.end()) continue;
    type.location = found->second.declaration;
    for (Field& ivar : type.fields) {
      if (const auto line = found->second.ivars.find(ivar.name); line != found->second.ivars.end())
        ivar.location = line->second;
    }
  }
}

}  // namespace

std::span<Type> Reader::read(const Binary& binary, const Slice& slice, Purpose purpose) {
  const std::size_t first = report_.types.size();
  std::set<std::string> unlisted;
  if (purpose == Purpose::superclasses) unlisted.swap(swift_.unlisted);
  const auto failure = failure_of([&] {
    if (slice.fault) throw Error("{}", *slice.fault);
    if (!slice.has_classes && (!slice.has_dwarf || purpose == Purpose::superclasses)) return;
    const Contents contents = binary.open();
    const llvm::MemoryBufferRef bytes(
        Bytes(contents->getBuffer(), "the file").slice(slice.offset, slice.size, "the file").data(),
        binary.path);
    const Target target{*slice.arch, slice.platform.value_or(Platform::ios)};
    if (format_of(bytes.getBuffer()) == Format::archive) {
      read_archive(bytes, binary, target, purpose);
    } else {
      read_object(*open_object(bytes), binary.path, target, purpose);
    }
  });
  if (failure) report_.problems.push_back(unreadable(binary.path, *failure));

  const std::span<Type> added = std::span(report_.types).subspan(first);
  if (purpose == Purpose::superclasses) {
    swift_.unlisted = std::move(unlisted);
    for (Type& type : added) type.listed = false;
  }
  return added;
}

void Reader::read_archive(llvm::MemoryBufferRef archive, const Binary& binary, Target target,
                          Purpose purpose) {
  // A library built with -flto would otherwise repeat one complaint for every member.
  std::map<std::string, std::pair<std::string, std::size_t>> first_and_count_by_fault;
  const auto cut = failure_of([&] {
    for_each_member(archive, binary.on_disk, [&](llvm::MemoryBufferRef member) {
      const std::string path = fmt::format("{}({})", binary.path, member.getBufferIdentifier().str());
      if (const auto fault = failure_of([&] { read_object(*open_object(member), path, target, purpose); }))
        ++first_and_count_by_fault.try_emplace(*fault, path, 0).first->second.second;
      return true;
    });
  });
  for (const auto& [fault, members] : first_and_count_by_fault)
    report_.problems.push_back(unreadable(first_of_many(members.first, members.second), fault));
  if (cut) throw Error("{}", *cut);
}

void Reader::read_object(const llvm::object::ObjectFile& object, const std::string& path, Target target,
                         Purpose purpose) {
  const Slice contents = describe_object(object);
  if (contents.fault) throw Error("{}", *contents.fault);
  if (contents.arch != target.arch)
    throw Error("it is for {}, unlike the rest of its archive", contents.arch_name);

  const std::size_t first = report_.types.size();
  const auto* mach_o = llvm::dyn_cast<llvm::object::MachOObjectFile>(&object);
  const std::string uuid = mach_o != nullptr && contents.is_linked ? llvm::toHex(mach_o->getUuid()) : "";
  if (contents.has_classes) {
    read_classes(*mach_o, path, target, report_, swift_);
    if (!uuid.empty()) images_.push_back({uuid, first, report_.types.size()});
  }
  if (!contents.has_dwarf || purpose == Purpose::superclasses) return;
  ClassLocations own;
  read_dwarf(object, path, target, records_, uuid.empty() ? own : locations_by_uuid_[uuid]);
  locate(std::span(report_.types).subspan(first), own);
}

Report Reader::finish() {
  for (const LinkedImage& image : images_) {
    if (const auto found = locations_by_uuid_.find(image.uuid); found != locations_by_uuid_.end())
      locate(std::span(report_.types).subspan(image.first_type, image.end_type - image.first_type),
             found->second);
  }
  for (Type& type : report_.types) {
    const auto alias = swift_.aliases.find(type.as_class.superclass);
    if (!type.as_class.superclass.empty() && alias != swift_.aliases.end())
      type.as_class.superclass = alias->second;
  }
  if (const std::size_t count = swift_.unlisted.size(); count != 0) {
    report_.notes.push_back(
        {codes::types_not_listed,
         fmt::format("not listed: {}: a Swift class that is generic, or under a generic or resilient one, "
                     "exists only at run time",
                     first_of_many(*swift_.unlisted.begin(), count))});
  }
  report_.absorb({.types = std::move(records_.records)});
  return std::move(report_);
}

}  // namespace ivarfit::binary
