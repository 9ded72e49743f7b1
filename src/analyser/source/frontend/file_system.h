#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include "source/frontend/unit.h"

namespace ivarfit::source {

/// The files as Clang sees them for one unit: the real ones, the virtual ones, and a last search folder
/// in which the project's headers appear by name and the SDK's are empty. Adds to `unit.ambiguous_headers`.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> make_file_system(Unit& unit);

}  // namespace ivarfit::source
