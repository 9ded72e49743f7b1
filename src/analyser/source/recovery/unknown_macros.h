#pragma once

#include <cstddef>
#include <optional>

#include "source/audit/statements.h"
#include "source/recovery/guesses.h"

// Telling an undefined macro from the tokens around it. Clang never says that a macro is missing: it takes
// the name for a type, a variable or a function, and stumbles a token or two later.
namespace ivarfit::source {

/// The macro of `class EXPORT Name {` for an error at the name, or of `} Name ALIGN(8);` for one at the
/// brace.
std::optional<Guess> macro_beside_record(const Trace& trace, const Fault& fault);

/// The name at `position`, if it is spelled and placed as a macro is, and would explain `fault`.
std::optional<Guess> macro_behind(const Trace& trace, const Fault& fault, std::size_t position);

/// Among methods, a lone name or a call can only be a macro, however it is spelled.
std::optional<Guess> macro_among_methods(const Trace& trace, const Member& member);

}  // namespace ivarfit::source
