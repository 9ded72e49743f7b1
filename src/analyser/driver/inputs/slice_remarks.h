#pragma once

#include "driver/inputs/offer.h"

// What the user is told about the slices that were read, and those that were not.
namespace ivarfit::driver {

/// The problem that an input has nothing for `target`.
Remark no_slice_problem(const Input& input, Target target, const TargetRequest& request);

/// Adds to a listed input's notes and problems, once the target is chosen.
void remark_on_slices(Input& input, Target target, const TargetRequest& request);

}  // namespace ivarfit::driver
