#pragma once

#include <string_view>
#include <vector>

#include "source/trace/macro_table.h"

// Which of the build's settings an #if's outcome rests on.
namespace ivarfit::source {

/// Empty if the condition, which is in `file`, comes out the same in every build for the unit's target.
std::vector<Flag> flags_of_condition(Words condition, const MacroTable& macros, std::string_view file);

/// For #ifdef and #ifndef.
std::vector<Flag> flags_of_definedness(std::string_view name, const MacroTable& macros);

}  // namespace ivarfit::source
