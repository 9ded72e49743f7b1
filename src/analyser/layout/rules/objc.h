#pragma once

#include <cstdint>
#include <span>

#include "model/model.h"

// How Objective-C places ivars: as C places members, but after the superclass, in an order of its own, and
// with no padding at the end.
namespace ivarfit {

/// It starts at `compiled.visible_base`, or else at `compiled.instance_start`.
void lay_out_class(Type& type, Target target);

/// The alignment that the runtime keeps when it slides these ivars.
std::uint32_t largest_slide_alignment(std::span<const Field> ivars);

}  // namespace ivarfit
