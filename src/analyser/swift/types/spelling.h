#pragma once

#include <span>
#include <string>

#include "swift/types/declaration.h"

namespace ivarfit::swift {

/// As people write it, without modules: `[String: Outer.Inner]?`. A very long spelling ends in "...".
/// A generic parameter takes its name from `parameters`, or else is A, B, C, and A1 one level in.
std::string spelling_of(TypeRef type, std::span<const GenericParameter> parameters = {});

/// "Outer.Name" for "Module.Outer.Name".
std::string_view without_module(std::string_view name);

/// A declaration's name for reports: without "__C.", or the mark of a module that cannot be told.
std::string_view display_name(std::string_view name);

}  // namespace ivarfit::swift
