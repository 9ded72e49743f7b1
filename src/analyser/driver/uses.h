#pragma once

#include <string>
#include <vector>

#include "driver/host.h"
#include "fix/uses/uses.h"
#include "model/target.h"
#include "project/input_options.h"

namespace ivarfit::driver {

/// Runs fix::find_uses() on each of `files`, in worker processes. `inputs` are the paths that the user named.
std::vector<fix::FileUses> find_uses(const std::vector<std::string>& files,
                                     const std::vector<fix::Subject>& subjects,
                                     const std::vector<std::string>& inputs, const InputOptions& options,
                                     Target target, const Host& host);

}  // namespace ivarfit::driver
