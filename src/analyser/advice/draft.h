#pragma once

#include <cstdint>
#include <optional>

#include "advice/family.h"
#include "advice/recipe.h"
#include "advice/suggestion.h"

// One recipe, applied to one type.
namespace ivarfit::advice {

/// Absent unless the recipe applies to the type and brings its unaligned size down to `worthwhile`.
std::optional<Suggestion> follow_recipe(const Type& type, const Recipe& recipe, std::uint64_t worthwhile,
                                        const Family& family);

}  // namespace ivarfit::advice
