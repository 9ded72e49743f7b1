#pragma once

#include <string>
#include <vector>

#include "source/frontend/unit.h"

namespace ivarfit::source {

/// The command line of Clang's front end (-cc1) for one unit.
std::vector<std::string> front_end_flags(const Unit& unit);

}  // namespace ivarfit::source
