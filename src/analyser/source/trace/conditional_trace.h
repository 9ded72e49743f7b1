#pragma once

#include "source/trace/preprocessor_trace.h"

namespace ivarfit::source {

/// Makes `preprocessor` record each arm of each #if, with the flags that it rests on and the macros that it
/// defines.
void trace_conditionals(clang::Preprocessor& preprocessor, Locator& locator, const Unit& unit, Trace& trace);

}  // namespace ivarfit::source
