#pragma once

#include <string>
#include <string_view>

#include "project/targets/project_file.h"

namespace ivarfit::project {

/// `text` is the project.pbxproj of the .xcodeproj at `path`, and `read` gives its .xcconfig files. A project
/// without `configuration` is read in its default one, as Xcode builds it. Throws if it cannot be followed.
ProjectFile read_xcode_project(std::string_view text, const std::string& path, std::string_view configuration,
                               const ReadFile& read);

}  // namespace ivarfit::project
