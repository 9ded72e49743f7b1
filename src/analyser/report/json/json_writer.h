#pragma once

#include <llvm/Support/raw_ostream.h>

#include "counts/census.h"
#include "report/selection.h"

namespace ivarfit::report {

/// The report that `show` and `list` print. It carries the superclasses of `types` too,
/// so that read_json() gets the same sizes from it alone.
void write_json(llvm::raw_ostream& out, const Selection& types, const Report& report,
                const counts::Census* census = nullptr, bool by_module = false);

}  // namespace ivarfit::report
