#pragma once

#include <string>
#include <string_view>

#include "project/targets/project_file.h"

namespace ivarfit::project {

/// `text` is the Package.swift at `path`. Throws if it cannot be followed.
ProjectFile read_package(std::string_view text, const std::string& path, std::string_view configuration);

}  // namespace ivarfit::project
