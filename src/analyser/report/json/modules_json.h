#pragma once

#include <llvm/Support/JSON.h>

#include <span>

#include "report/modules.h"

namespace ivarfit::report {

/// Each of these writes nothing where there is nothing to say.
void put_owner(llvm::json::OStream& json, const Owner& owner);
void put_builds(llvm::json::OStream& json, const Report& report);

void put_modules(llvm::json::OStream& json, std::span<const ModuleTotals> modules, bool with_counts);

}  // namespace ivarfit::report
