#pragma once

#include <set>
#include <string>

#include "source/frontend/unit.h"

namespace ivarfit::source {

/// Gives `unit` its `headers` without the functions that none of its types can depend on: see
/// text/thinning.h. `outline` is that of its own file, which is read whole.
void thin_headers(Unit& unit, const Outline& outline, const std::set<std::string>& headers);

}  // namespace ivarfit::source
