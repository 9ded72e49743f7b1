#pragma once

#include <span>
#include <string>

#include "model/model.h"
#include "swift/types/universe.h"

namespace ivarfit::swift {

/// Lays out every declaration for the report's target, and adds it to the report. A class that the report
/// has already, from the same image's Objective-C metadata, is completed instead. Call resolve_chains() next.
/// Each of `instances` that spells a generic type with its arguments, such as "Box<Int>", is added too.
void add_swift_types(Universe& universe, Report& report, std::span<const std::string> instances = {});

/// One type of any kind, such as `Int?` or a tuple, under its spelling as its name.
Type describe_type(Universe& universe, TypeRef type, Target target);

}  // namespace ivarfit::swift
