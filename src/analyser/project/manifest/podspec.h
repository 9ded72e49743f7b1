#pragma once

#include <string>
#include <string_view>

#include "project/targets/project_file.h"

namespace ivarfit::project {

/// `text` is the .podspec or .podspec.json at `path`. Each subspec is a target of the pod's name,
/// built together with the default ones. Throws if it cannot be followed.
ProjectFile read_podspec(std::string_view text, const std::string& path, std::string_view configuration);

}  // namespace ivarfit::project
