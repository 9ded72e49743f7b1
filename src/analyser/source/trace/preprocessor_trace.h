#pragma once

#include "source/frontend/unit.h"
#include "source/trace/trace.h"

namespace clang {
class Preprocessor;
}

namespace ivarfit::source {

class Locator;

/// Makes `preprocessor` record its tokens, conditionals, includes and doubtful macros in `trace`,
/// and go on past a missing header.
void trace_preprocessor(clang::Preprocessor& preprocessor, Locator& locator, const Unit& unit, Trace& trace);

/// Reads the tokens that the parser left, if it gave up, and fills in what can be known only once all are
/// there.
void complete_trace(clang::Preprocessor& preprocessor, Trace& trace, const Locator& locator);

}  // namespace ivarfit::source
