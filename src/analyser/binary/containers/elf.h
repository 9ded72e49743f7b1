#pragma once

#include <llvm/Object/ObjectFile.h>

#include "binary/containers/containers.h"

namespace ivarfit::binary {

/// Throws for the damage on which LLVM's DWARF reader would end the process.
Slice describe_elf(const llvm::object::ObjectFile& object);

}  // namespace ivarfit::binary
