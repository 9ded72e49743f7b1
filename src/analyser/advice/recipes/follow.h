#pragma once

#include <cstdint>
#include <optional>

#include "advice/family.h"
#include "advice/recipes/recipe.h"
#include "advice/suggestion.h"

namespace ivarfit::advice {

/// Applies one recipe to one type. Absent unless that brings its unaligned size down to `worthwhile`.
std::optional<Suggestion> follow_recipe(const Type& type, const Recipe& recipe, std::uint64_t worthwhile,
                                        const Family& family);

}  // namespace ivarfit::advice
