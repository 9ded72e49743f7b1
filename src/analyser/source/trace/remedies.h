#pragma once

#include <string>
#include <string_view>

#include "source/frontend/unit.h"
#include "source/trace/trace.h"

// What to tell the user to supply. A remedy must work, so it blames a missing header only if that could be
// the one, and where several could, it names them all.
namespace ivarfit::source {

std::string remedy_for_header(const Include& include);

/// For a type, constant or macro that nothing declares. `name` has its namespaces.
std::string remedy_for_undeclared(std::string_view name, const Trace& trace, const Unit& unit);

}  // namespace ivarfit::source
