#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "source/audit/statements.h"
#include "source/frontend/compiler.h"

namespace ivarfit::source {

/// The classes and records of one parse, in source order, and the classes that conditionals left out.
/// `is_listed` says of a file whether its records are wanted.
Report harvest(const Parse& parse, const std::vector<Container>& containers,
               const std::function<bool(std::string_view)>& is_listed);

}  // namespace ivarfit::source
