#pragma once

#include <span>

#include "report/modules.h"
#include "report/tables/tables.h"
#include "report/text/writer.h"

// One row a module.
namespace ivarfit::report {

void modules_text(Writer& out, std::span<const ModuleTotals> modules, bool with_counts);
void modules_markdown(llvm::raw_ostream& out, std::span<const ModuleTotals> modules, bool with_counts);
void modules_csv(llvm::raw_ostream& out, std::span<const ModuleTotals> modules, bool with_counts);

/// A type's module, target, configuration and whether it is of a test, for its row in CSV.
Cells owner_cells(const Owner& owner, const Report& report);

}  // namespace ivarfit::report
