#pragma once

#include <llvm/Object/ObjectFile.h>

#include "macho/containers.h"

namespace ivarfit::macho {

/// Throws for the damage on which LLVM's DWARF reader would end the process.
Slice describe_elf(const llvm::object::ObjectFile& object);

}  // namespace ivarfit::macho
