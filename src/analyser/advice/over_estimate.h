#pragma once

#include <vector>

#include "advice/family.h"

namespace ivarfit::advice {

/// For a class under one of the system's: its size today and as `advised`, over each size that the system's
/// class may have. The likeliest comes first. Empty for any other type.
std::vector<SizeChange> changes_over_estimate(const Type& type, const Type& advised, const Report& report);

}  // namespace ivarfit::advice
