#pragma once

#include <string_view>

#include "layout/model.h"

namespace ivarfit::report {

/// Reads what write_json() wrote. Chains are left unresolved. `name` is for messages.
Report read_json(std::string_view text, std::string_view name);

}  // namespace ivarfit::report
