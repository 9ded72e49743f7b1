#pragma once

#include <string_view>

#include "project/targets/node.h"

namespace ivarfit::project {

/// Reads a property list in the old text form, which project.pbxproj has. Throws, with the line.
Node read_plist(std::string_view text);

}  // namespace ivarfit::project
