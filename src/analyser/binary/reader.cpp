#include "binary/reader.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/MachO.h>

#include <span>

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

llvm::MemoryBufferRef bytes_of(const Slice& slice, const Contents& file, llvm::StringRef name) {
  return {Bytes(file->getBuffer(), "the file").slice(slice.offset, slice.size, "the file").data(), name};
}

/// A linked image shares it with its dSYM. Other files have none.
std::string uuid_of(const llvm::object::ObjectFile& object) {
  const auto* mach_o = llvm::dyn_cast<llvm::object::MachOObjectFile>(&object);
  return mach_o != nullptr && !mach_o->isRelocatableObject() ? llvm::toHex(mach_o->getUuid()) : "";
}

}  // namespace

void Reader::read(const Binary& binary, const Slice& slice, Purpose purpose,
                  const std::optional<Doubt>& doubt) {
  const std::size_t first_type = report_.types.size();
  const std::size_t first_declaration = universe_.declarations().size();
  const auto failure = failure_of([&] {
    if (slice.fault) throw Error("{}", *slice.fault);
    if (!slice.has_classes && (!slice.has_dwarf || purpose == Purpose::superclasses)) return;
    const Contents contents = binary.open();
    const llvm::MemoryBufferRef bytes = bytes_of(slice, contents, binary.path);
    const Target target{*slice.arch, slice.platform.value_or(Platform::ios)};
    if (format_of(bytes.getBuffer()) == Format::archive) {
      read_archive(bytes, binary, target, purpose);
    } else {
      read_object(*open_object(bytes), binary, binary.path, target, purpose);
    }
  });
  if (failure) report_.problems.push_back(unreadable(binary.path, *failure));

  if (purpose == Purpose::listing) return;
  for (Type& type : std::span(report_.types).subspan(first_type)) {
    type.listed = false;
    if (doubt) type.add_doubt(*doubt);
  }
  for (std::size_t index = first_declaration; index < universe_.declarations().size(); ++index) {
    swift::Declaration& declaration = universe_.declaration(index);
    declaration.listed = false;
    if (doubt) declaration.doubts.push_back(*doubt);
  }
}

void Reader::read_archive(llvm::MemoryBufferRef archive, const Binary& binary, Target target,
                          Purpose purpose) {
  // A library built with -flto would otherwise repeat one complaint for every member.
  std::map<std::string, std::pair<std::string, std::size_t>> first_and_count_by_fault;
  const auto cut = failure_of([&] {
    for_each_member(archive, binary.on_disk, [&](llvm::MemoryBufferRef member) {
      const std::string path = fmt::format("{}({})", binary.path, member.getBufferIdentifier().str());
      if (const auto fault =
              failure_of([&] { read_object(*open_object(member), binary, path, target, purpose); }))
        ++first_and_count_by_fault.try_emplace(*fault, path, 0).first->second.second;
      return true;
    });
  });
  for (const auto& [fault, members] : first_and_count_by_fault)
    report_.problems.push_back(unreadable(first_of_many(members.first, members.second), fault));
  if (cut) throw Error("{}", *cut);
}

void Reader::read_object(const llvm::object::ObjectFile& object, const Binary& binary,
                         const std::string& path, Target target, Purpose purpose) {
  const Slice contents = describe_object(object);
  if (contents.fault) throw Error("{}", *contents.fault);
  if (contents.arch != target.arch)
    throw Error("it is for {}, unlike the rest of its archive", contents.arch_name);

  const std::size_t first = report_.types.size();
  const std::string uuid = uuid_of(object);
  if (contents.has_classes) {
    const Image image(llvm::cast<llvm::object::MachOObjectFile>(object));
    SwiftTypes swift(image, path, target, universe_);
    read_classes(image, path, target, report_, swift, aliases_);
    HiddenTypes hidden = std::move(swift).declare_all(report_.problems);
    if (!uuid.empty())
      images_.push_back({uuid, binary.on_disk ? path : "", first, report_.types.size(), std::move(hidden)});
  } else if (!uuid.empty()) {
    dsyms_by_uuid_.try_emplace(uuid, binary.open);
  }
  if (!contents.has_dwarf || purpose == Purpose::superclasses) return;
  ClassLocations own;
  read_dwarf(object, path, target, records_, uuid.empty() ? own : locations_by_uuid_[uuid]);
  locate(std::span(report_.types).subspan(first), own);
}

void Reader::reveal_hidden_types(LinkedImage& image) {
  std::vector<std::function<Contents()>> dsyms;
  if (const auto given = dsyms_by_uuid_.find(image.uuid); given != dsyms_by_uuid_.end()) {
    dsyms.push_back(given->second);
  } else if (!image.path.empty()) {
    for (const std::string& path : dsyms_beside(image.path))
      dsyms.emplace_back([path] { return open_file(path); });
  }
  for (const auto& open : dsyms) {
    // The types that a damaged dSYM leaves hidden say so themselves.
    std::ignore = failure_of([&] {
      const Contents contents = open();
      for (const Slice& slice : slices_of(*contents, false)) {
        const auto object = open_object(bytes_of(slice, contents, "a dSYM"));
        if (uuid_of(*object) != image.uuid) continue;
        const AddressSpace space(llvm::cast<llvm::object::MachOObjectFile>(*object));
        image.hidden.reveal(Symbols(space), universe_.types());
      }
    });
  }
}

Report Reader::finish() {
  for (LinkedImage& image : images_) {
    if (!image.hidden.empty()) reveal_hidden_types(image);
    if (const auto found = locations_by_uuid_.find(image.uuid); found != locations_by_uuid_.end())
      locate(std::span(report_.types).subspan(image.first_type, image.end_type - image.first_type),
             found->second);
  }
  for (Type& type : report_.types) {
    const auto alias = aliases_.find(type.as_class.superclass);
    if (!type.as_class.superclass.empty() && alias != aliases_.end())
      type.as_class.superclass = alias->second;
  }
  report_.absorb({.types = std::move(records_.records)});
  return std::move(report_);
}

}  // namespace ivarfit::binary
