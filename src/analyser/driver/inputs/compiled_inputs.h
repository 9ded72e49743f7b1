#pragma once

#include <optional>
#include <vector>

#include "driver/inputs/input_kinds.h"
#include "model/model.h"
#include "swift/types/universe.h"

namespace ivarfit::driver {

/// The target that the binaries and saved reports choose, if any has a say. One that lies among a project's
/// source has none, nor has one in a folder for vendored code or tests when other inputs are source.
std::optional<Target> target_of_compiled(const std::vector<Input>& listed, const TargetRequest& request);

/// Reads the inputs' binaries and saved reports for `target`. Those of `with` are not
/// listed. The report has all of the inputs' notes and problems. Chains are left unresolved.
/// Swift types are declared in `universe`, to be laid out once every input has been read.
Report read_compiled(std::vector<Input> listed, std::vector<Input> with, Target target,
                     const TargetRequest& request, swift::Universe& universe);

}  // namespace ivarfit::driver
