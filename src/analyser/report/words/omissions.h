#pragma once

#include <string>
#include <vector>

#include "model/model.h"

namespace ivarfit::report {

/// What could not be read, and what was passed over. A report says this itself, since it is often read far
/// from the standard error of the run that made it.
std::vector<std::string> describe_omissions(const Report& report);

}  // namespace ivarfit::report
