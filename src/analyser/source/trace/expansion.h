#pragma once

#include <span>
#include <vector>

#include "source/trace/macro_table.h"

namespace ivarfit::source {

using Terms = std::span<const Term>;

/// An #if's condition with its macros expanded, as the preprocessor saw it. What the toolchain decides stays
/// a name, as do the operands of `defined` and of a query. A macro in doubt expands in parentheses, which
/// carry its flags.
std::vector<Term> expand_condition(Words condition, const MacroTable& macros);

/// The index after the parenthesis that closes the one at `open`.
std::size_t after_parentheses(Terms terms, std::size_t open);

}  // namespace ivarfit::source
