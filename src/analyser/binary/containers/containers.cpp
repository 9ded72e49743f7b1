#include "binary/containers/containers.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/MachO.h>
#include <llvm/Object/MachOUniversal.h>

#include "binary/bytes.h"
#include "binary/containers/elf.h"
#include "binary/macho/address_space.h"

namespace ivarfit::binary {
namespace {

void name_arch(std::uint32_t cpu, std::uint32_t subtype, Slice& slice) {
  using namespace llvm::MachO;
  subtype &= ~CPU_SUBTYPE_MASK;
  switch (cpu) {
    case CPU_TYPE_ARM64: slice.arch = subtype == CPU_SUBTYPE_ARM64E ? Arch::arm64e : Arch::arm64; break;
    case CPU_TYPE_ARM64_32: slice.arch = Arch::arm64_32; break;
    case CPU_TYPE_ARM: slice.arch = subtype == CPU_SUBTYPE_ARM_V7K ? Arch::armv7k : Arch::armv7; break;
    case CPU_TYPE_X86_64: slice.arch = Arch::x86_64; break;
    case CPU_TYPE_I386: slice.arch = Arch::i386; break;
    default: slice.arch = std::nullopt;
  }
  const char* flag = nullptr;
  llvm::object::MachOObjectFile::getArchTriple(cpu, subtype, nullptr, &flag);
  slice.arch_name = flag != nullptr ? flag : slice.arch ? name_of(*slice.arch) : "an unknown architecture";
}

std::optional<Platform> platform_numbered(std::uint32_t number) {
  using enum Platform;
  switch (number) {
    case llvm::MachO::PLATFORM_MACOS:
    case llvm::MachO::PLATFORM_DRIVERKIT: return macos;
    case llvm::MachO::PLATFORM_IOS: return ios;
    case llvm::MachO::PLATFORM_TVOS: return tvos;
    case llvm::MachO::PLATFORM_WATCHOS: return watchos;
    case llvm::MachO::PLATFORM_MACCATALYST: return maccatalyst;
    case llvm::MachO::PLATFORM_IOSSIMULATOR: return ios_simulator;
    case llvm::MachO::PLATFORM_TVOSSIMULATOR: return tvos_simulator;
    case llvm::MachO::PLATFORM_WATCHOSSIMULATOR: return watchos_simulator;
    case llvm::MachO::PLATFORM_XROS: return visionos;
    case llvm::MachO::PLATFORM_XROS_SIMULATOR: return visionos_simulator;
    default: return std::nullopt;
  }
}

/// Two for a "zippered" library, which serves both macOS and Mac Catalyst.
std::vector<Platform> platforms_of(const llvm::object::MachOObjectFile& object) {
  using enum Platform;
  // The older commands have no word for a simulator, which was always Intel.
  const bool intel = (object.getHeader().cputype & ~llvm::MachO::CPU_ARCH_MASK) == llvm::MachO::CPU_TYPE_I386;
  std::vector<Platform> platforms;
  for (const auto& command : object.load_commands()) {
    std::optional<Platform> platform;
    switch (command.C.cmd) {
      case llvm::MachO::LC_BUILD_VERSION:
        platform = platform_numbered(
            Bytes({command.Ptr, command.C.cmdsize}, "a load command").read<std::uint32_t>(8));
        break;
      case llvm::MachO::LC_VERSION_MIN_MACOSX: platform = macos; break;
      case llvm::MachO::LC_VERSION_MIN_IPHONEOS: platform = intel ? ios_simulator : ios; break;
      case llvm::MachO::LC_VERSION_MIN_TVOS: platform = intel ? tvos_simulator : tvos; break;
      case llvm::MachO::LC_VERSION_MIN_WATCHOS: platform = intel ? watchos_simulator : watchos; break;
      default: break;
    }
    if (platform && platforms.size() < 2) platforms.push_back(*platform);
  }
  return platforms;
}

Slice describe_mach_o(const llvm::object::MachOObjectFile& object) {
  Slice slice{.is_linked = !object.isRelocatableObject()};
  name_arch(object.getHeader().cputype, object.getHeader().cpusubtype, slice);
  if (!slice.arch) return slice;
  if (!object.isLittleEndian() || object.is64Bit() != (Target{*slice.arch}.word_size() == 8))
    throw Error("damaged: its header does not suit {}", slice.arch_name);
  if (const std::vector<Platform> platforms = platforms_of(object); !platforms.empty())
    slice.platform = platforms.front();

  // A dSYM names its binary's sections, and holds none of them.
  const bool holds_data = object.getHeader().filetype != llvm::MachO::MH_DSYM;
  const AddressSpace space(object);
  for (const Section& section : space.sections()) {
    if (section.size == 0) continue;
    if (section.name == "__debug_info") slice.has_dwarf = true;
    if (holds_data && (section.name == "__objc_classlist" || section.name == "__objc_stublist" ||
                       section.lists_swift_types()))
      slice.has_classes = true;
    if (holds_data && section.segment == "__OBJC" && section.name == "__class") {
      slice.fault = "it uses the fragile Objective-C ABI of 32-bit macOS, which ivarfit does not model";
    }
  }
  const auto has_bitcode = [](const Section& section) {
    return section.segment == "__LLVM" && section.size > 1;
  };
  const auto has_other = [](const Section& section) {
    return section.segment != "__LLVM" && section.size != 0;
  };
  if (slice.is_linked && std::ranges::any_of(space.sections(), has_bitcode) &&
      std::ranges::none_of(space.sections(), has_other)) {
    slice.fault = only_bitcode;
  }
  return slice;
}

/// Its first members speak for all of them, so that a large library is gone through only once.
/// Absent if none is Mach-O, ELF or bitcode.
std::optional<Slice> describe_archive(llvm::MemoryBufferRef archive, bool on_disk) {
  std::optional<Slice> whole;
  std::optional<std::string> first_fault;
  bool has_stranger = false;
  const auto add = [&](llvm::MemoryBufferRef member) {
    if (format_of(member.getBuffer()) == Format::other) {
      has_stranger = true;
      return;
    }
    const Slice part = describe_object(*open_object(member));
    if (part.fault) throw Error("{}", *part.fault);
    if (!whole) whole = part;
    if (!whole->platform || (part.platform && part.has_classes)) whole->platform = part.platform;
    whole->has_classes |= part.has_classes;
    whole->has_dwarf |= part.has_dwarf;
  };
  const auto cut = failure_of([&] {
    for_each_member(archive, on_disk, [&](llvm::MemoryBufferRef member) {
      const auto fault = failure_of([&] { add(member); });
      if (!first_fault) first_fault = fault;
      return !whole || !whole->has_classes;
    });
  });
  if (!first_fault) first_fault = cut;
  if (!whole && first_fault) throw Error("{}", *first_fault);
  // What could not be read may have been the classes, so the reader must come back and say so.
  if (whole && !whole->is_elf && (first_fault || has_stranger)) whole->has_classes = true;
  return whole;
}

void add_slices(llvm::MemoryBufferRef bytes, bool on_disk, const Slice& from_header,
                std::vector<Slice>& slices) {
  Slice slice = from_header;
  std::vector<Platform> platforms;
  const auto fault = failure_of([&] {
    if (format_of(bytes.getBuffer()) == Format::archive) {
      slice = describe_archive(bytes, on_disk).value_or(from_header);
      return;
    }
    const auto object = open_object(bytes);
    slice = describe_object(*object);
    if (object->isMachO()) platforms = platforms_of(llvm::cast<llvm::object::MachOObjectFile>(*object));
  });
  if (fault) slice.fault = fault;
  slice.offset = from_header.offset;
  slice.size = bytes.getBufferSize();
  slices.push_back(slice);
  if (platforms.size() > 1) slices.emplace_back(std::move(slice)).platform = platforms.back();
}

}  // namespace

Format format_of(std::string_view start) {
  if (start.starts_with("PK\3\4") || start.starts_with("PK\5\6")) return Format::zip;
  if (start.starts_with("dyld_v1 ")) return Format::shared_cache;
  if (start.starts_with("\177ELF")) return Format::elf;
  if (start.size() >= 4) {
    // LLVM would not name a header that is cut short, or a file type that it does not know.
    for (const auto magic :
         {llvm::support::endian::read32le(start.data()), llvm::support::endian::read32be(start.data())}) {
      if (magic == llvm::MachO::MH_MAGIC || magic == llvm::MachO::MH_MAGIC_64) return Format::mach_o;
      if (magic == llvm::MachO::FAT_MAGIC_64) return Format::fat;
    }
  }
  switch (llvm::identify_magic(start.substr(0, signature_size))) {
    case llvm::file_magic::macho_universal_binary: return Format::fat;
    case llvm::file_magic::archive: return Format::archive;
    case llvm::file_magic::bitcode: return Format::bitcode;
    default: return Format::other;
  }
}

std::string Slice::description() const {
  if (!arch || !platform) return arch_name;
  return arch_name + Target{*arch, *platform}.description().substr(name_of(*arch).size());
}

std::vector<Slice> slices_of(llvm::MemoryBufferRef file, bool on_disk) {
  std::vector<Slice> slices;
  if (format_of(file.getBuffer()) != Format::fat) {
    add_slices(file, on_disk, {}, slices);
    return slices;
  }
  const auto fault = failure_of([&] {
    const Bytes whole(file.getBuffer(), "the file");
    // LLVM compares every slice with every other.
    if (llvm::byteswap(whole.read<std::uint32_t>(4)) > 64)
      throw Error("damaged: it claims more than 64 slices");
    const auto fat = checked(llvm::object::MachOUniversalBinary::create(file));
    for (const auto& part : fat->objects()) {
      Slice slice{.offset = part.getOffset()};
      name_arch(part.getCPUType(), part.getCPUSubType(), slice);
      const Bytes bytes = whole.slice(part.getOffset(), part.getSize(), "the file");
      add_slices({bytes.data(), file.getBufferIdentifier()}, false, slice, slices);
    }
  });
  if (fault) return {{.fault = fault}};
  return slices;
}

Slice describe_object(const llvm::object::ObjectFile& object) {
  const auto* mach_o = llvm::dyn_cast<llvm::object::MachOObjectFile>(&object);
  return mach_o != nullptr ? describe_mach_o(*mach_o) : describe_elf(object);
}

std::unique_ptr<llvm::object::ObjectFile> open_object(llvm::MemoryBufferRef file) {
  switch (format_of(file.getBuffer())) {
    case Format::mach_o: return checked(llvm::object::ObjectFile::createMachOObjectFile(file));
    case Format::elf: return checked(llvm::object::ObjectFile::createELFObjectFile(file));
    case Format::bitcode: throw Error("{}", only_bitcode);
    case Format::shared_cache:
      throw Error("it is a dyld shared cache, which is not read; use a simulator runtime's frameworks");
    default: throw Error("damaged: it is no Mach-O or ELF file");
  }
}

void for_each_member(llvm::MemoryBufferRef archive, bool on_disk,
                     llvm::function_ref<bool(llvm::MemoryBufferRef)> visit) {
  if (!on_disk && archive.getBuffer().starts_with(llvm::object::ThinArchiveMagic))
    throw Error("it is a thin archive, which only names its members; pass it from where it was made");
  const auto opened = checked(llvm::object::Archive::create(archive));
  llvm::Error error = llvm::Error::success();
  for (const llvm::object::Archive::Child& child : opened->children(error)) {
    const llvm::MemoryBufferRef member = checked(child.getMemoryBufferRef());
    // LLVM believes a member's size until it looks for the next.
    const auto start = static_cast<std::uint64_t>(member.getBufferStart() - archive.getBufferStart());
    if (!opened->isThin() &&
        (start > archive.getBufferSize() || member.getBufferSize() > archive.getBufferSize() - start))
      throw Error("cut or damaged: its member {} runs past the end of the archive",
                  member.getBufferIdentifier().str());
    const bool is_code =
        format_of(member.getBuffer()) != Format::other || member.getBufferIdentifier().ends_with(".o");
    if (is_code && !visit(member)) break;
  }
  check(std::move(error));
}

}  // namespace ivarfit::binary
