#pragma once

#include <string>

#include "project/input_options.h"
#include "project/settings.h"

namespace ivarfit::driver {

/// How to read `side` when it is compared with `other`. Two checkouts of a project must each use their own
/// headers and superclasses, or growth in those would cancel out.
InputOptions options_for_checkout(const std::string& side, const std::string& other,
                                  const InputOptions& flags, const Settings& settings);

}  // namespace ivarfit::driver
