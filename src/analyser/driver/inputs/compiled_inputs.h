#pragma once

#include <vector>

#include "driver/inputs/input_kinds.h"
#include "model/model.h"
#include "swift/types/universe.h"

namespace ivarfit::driver {

/// Chooses the target, and reads the inputs' binaries and saved reports for it. Those of `with` are not
/// listed. The report has all of the inputs' notes and problems. Chains are left unresolved.
/// Swift types are declared in `universe`, to be laid out once every input has been read.
Report read_compiled(std::vector<Input> listed, std::vector<Input> with, const TargetRequest& request,
                     swift::Universe& universe);

}  // namespace ivarfit::driver
