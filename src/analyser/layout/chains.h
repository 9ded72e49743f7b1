#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/model.h"

namespace ivarfit {

/// Links each class to its superclass, slides its ivars as the runtime would, and passes doubt down.
/// It fills in every Type::resolved afresh, so call it again after changing `report.types`.
/// A cycle of superclasses is cut, and becomes one of the report's problems.
void resolve_chains(Report& report);

inline constexpr std::string_view remedy_for_system_class =
    "run `ivarfit probe` to measure the system's classes on a device, and put its `bases:` in .ivarfit.yml";

/// The unaligned size of a root class whose layout is part of the ABI.
std::optional<std::uint64_t> root_class_size(std::string_view name, Target target);

}  // namespace ivarfit
