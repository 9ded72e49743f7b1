#pragma once

#include <string>
#include <vector>

#include "project/c_exports.h"

namespace ivarfit::source {

/// The types that a header declares, in every branch of its conditionals. No macro is expanded, so a
/// declaration that only a macro of the project spells is missed.
std::vector<CExport> exports_of(const std::string& text, const std::string& path);

}  // namespace ivarfit::source
