#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "fix/rewrite/field_list.h"

namespace ivarfit::fix {

/// What to delete so that `ranges`, which ascend, leave no trace: no empty line, and no two blank lines in a
/// row.
std::vector<TextRange> with_their_space(std::string_view text, std::span<const TextRange> ranges);

}  // namespace ivarfit::fix
