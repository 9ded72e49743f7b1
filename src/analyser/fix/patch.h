#pragma once

#include <llvm/Support/raw_ostream.h>

#include <string_view>

namespace ivarfit::fix {

/// A unified diff of one file, which `git apply` and `patch -p1` take.
void write_patch(llvm::raw_ostream& out, std::string_view path, std::string_view before,
                 std::string_view after);

}  // namespace ivarfit::fix
