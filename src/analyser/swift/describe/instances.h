#pragma once

#include <string>

#include "swift/layout/engine.h"

namespace ivarfit::swift {

/// The model's account of a declaration with its arguments. A class's superclass is left for the caller.
Type describe_instance(const Instance& instance, Engine& engine);

/// The same for a type that no input declares, such as a tuple or `Int?`.
Type describe_structural(TypeRef type, Engine& engine);

/// "Module.Box<Int>".
std::string name_with_arguments(const Instance& instance);

}  // namespace ivarfit::swift
