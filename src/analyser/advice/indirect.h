#pragma once

#include <optional>

#include "advice/suggestion.h"

namespace ivarfit::advice {

/// Makes the cases of a Swift enum that have the largest payload `indirect`. Absent unless those are at most
/// half of its cases, and its stride drops: by half or more, or with `any_saving` at all.
std::optional<Suggestion> suggest_indirect(const Type& type, Target target, bool any_saving);

}  // namespace ivarfit::advice
