#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "source/trace/trace.h"

// Finding the few branches and macros of a trace that concern one declaration. A file may have thousands of
// each, and every member of every type asks.
namespace ivarfit::source {

/// Fills in `trace.index`, once the rest is complete.
void index_trace(Trace& trace);

/// In order, the branches that start or end in `range` or at either end of it, and those around it.
std::vector<const Branch*> branches_near(const Trace& trace, TokenRange range);

/// All that start in `range` or reach into it, and perhaps a few more.
std::span<const MacroUse> macro_uses_near(const Trace& trace, TokenRange range);

/// The branches that a list of the index has for `name`.
std::span<const Branch* const> branches_for(const BranchesByName& list, std::string_view name);

}  // namespace ivarfit::source
