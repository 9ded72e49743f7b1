#pragma once

#include <string>

#include "project/targets/project_file.h"

namespace ivarfit::project {

/// The settings of an .xcconfig and of what it includes. What a missing file could have set is unknown.
Layer read_xcconfig(const std::string& path, const ReadFile& read, Allowance& allowance);

}  // namespace ivarfit::project
