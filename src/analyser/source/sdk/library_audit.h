#pragma once

#include <clang/AST/DeclCXX.h>

#include "source/audit/audit.h"
#include "source/frontend/compiler.h"

namespace ivarfit::source {

/// At any depth, as std::chrono::duration and std::thread::id are.
bool is_in_std(const clang::Decl& declaration);

/// Doubts a record that uses the stand-ins for libc++ in a way in which they may differ from it.
void audit_library_use(const clang::CXXRecordDecl& record, const Parse& parse, Findings& findings);

}  // namespace ivarfit::source
