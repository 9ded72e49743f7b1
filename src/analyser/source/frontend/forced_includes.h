#pragma once

#include "source/frontend/unit.h"

namespace ivarfit::source {

/// Finds by name each forced include that is gone, and adds the prefix header if the build does not say which
/// it has. One that cannot be found becomes a gap.
void find_forced_includes(Unit& unit);

}  // namespace ivarfit::source
