#pragma once

#include <span>
#include <utility>
#include <vector>

#include "model/model.h"

namespace ivarfit::diff {

/// One type as it was and as it is. Either is null for a type that was added or removed.
using TypePair = std::pair<const Type*, const Type*>;

/// Finds each type of one version in the other, by name, or else by its members.
std::vector<TypePair> pair_types(std::span<const Type* const> before, std::span<const Type* const> after);

}  // namespace ivarfit::diff
