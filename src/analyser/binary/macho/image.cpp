#include "binary/macho/image.h"

namespace ivarfit::binary {
namespace {

void refuse_unreadable(const llvm::object::MachOObjectFile& object) {
  using namespace llvm::MachO;
  if ((object.getHeader().flags & MH_DYLIB_IN_CACHE) != 0) {
    throw Error(
        "it was cut out of a dyld shared cache, and its pointers lead into the rest; use the same framework "
        "from a simulator runtime");
  }
  for (const auto& command : object.load_commands()) {
    const bool may_encrypt = command.C.cmd == LC_ENCRYPTION_INFO || command.C.cmd == LC_ENCRYPTION_INFO_64;
    if (may_encrypt && object.getEncryptionInfoCommand(command).cryptid != 0) {
      throw Error(
          "it is encrypted by the App Store (FairPlay); use the .xcarchive or .ipa that Xcode made instead");
    }
  }
}

}  // namespace

Image::Image(const llvm::object::MachOObjectFile& object) : space_(object), symbols_(space_) {
  refuse_unreadable(object);
  if (object.isRelocatableObject()) {
    fixups_ = read_relocations(space_, symbols_);
  } else if (const auto chains = checked(object.getChainedFixupsLoadCommand())) {
    fixups_ = read_chained_fixups(
        space_, space_.file().slice(chains->dataoff, chains->datasize, "the chained fixups"));
  } else {
    fixups_ = read_bind_opcodes(space_, symbols_);
  }
}

Pointer Image::through_slot(std::uint64_t address) const {
  if (const Pointer target = fixups_->future_got_slot(address)) return target;
  return pointer(address_of(relative(address)) & ~std::uint64_t{3});
}

std::uint64_t Image::address_of(const Pointer& pointer) const {
  if (pointer.address) return *pointer.address;
  if (!pointer) throw Error("damaged: a pointer that it needs is null");
  if (const auto address = symbols_.definition_of(pointer.symbol)) return *address;
  throw Error("it needs {}, which another file defines", pointer.symbol);
}

}  // namespace ivarfit::binary
