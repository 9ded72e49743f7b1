#pragma once

#include <llvm/Support/raw_ostream.h>

#include "advice/census.h"
#include "report/selection.h"

namespace ivarfit::report {

inline constexpr int json_schema = 1;

/// The report that `show` and `list` print. It carries the superclasses of `types` too,
/// so that read_json() gets the same sizes from it alone.
void write_json(llvm::raw_ostream& out, const Selection& types, const Report& report,
                const advice::Census* census = nullptr);

}  // namespace ivarfit::report
