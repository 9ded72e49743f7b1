#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "layout/model.h"
#include "source/compiler.h"
#include "source/statements.h"

namespace ivarfit::source {

/// The classes and records of one parse, in source order, and the classes that conditionals left out.
/// `is_listed` says of a file whether its records are wanted.
Report harvest(const Parse& parse, const std::vector<Container>& containers,
               const std::function<bool(std::string_view)>& is_listed);

/// Whether the file declares a type or a constant of this name.
bool declares(const Parse& parse, std::string_view name);

}  // namespace ivarfit::source
