#pragma once

#include <llvm/Support/raw_ostream.h>

#include "report/selection.h"

namespace ivarfit::report {

/// How the file begins.
inline constexpr std::string_view probe_signature = "// Written by `ivarfit probe`.";

/// An Objective-C file that, once added to the app, prints the sizes of the superclasses that the report
/// lacks, and those of the classes among `types`.
void write_probe(llvm::raw_ostream& out, const Selection& types, const Report& report);

}  // namespace ivarfit::report
