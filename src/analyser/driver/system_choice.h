#pragma once

#include "model/model.h"
#include "project/input_options.h"

namespace ivarfit::driver {

/// Sets the report's OS version and allocator. The options win over what a saved report or a heap report
/// says.
void choose_system(const InputOptions& options, Report& report);

}  // namespace ivarfit::driver
