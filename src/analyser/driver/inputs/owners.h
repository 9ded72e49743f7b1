#pragma once

#include <initializer_list>

#include "driver/inputs/source_inputs.h"
#include "model/model.h"
#include "project/targets/build_map.h"

namespace ivarfit::driver {

/// Reads the project files of the sources, and drops the files that the chosen targets do not need. Unless
/// the target is settled or the user named a platform, the projects choose its platform.
project::BuildMap follow_projects(std::initializer_list<SourceInputs*> sources, const InputOptions& options,
                                  bool is_settled, Target& target);

/// Says in the report which settings were used, and gives each type its module: that of its target, or for a
/// binary's the Swift module or the image. With chosen targets, the types of other source are not listed.
void assign_owners(const project::BuildMap& builds, const BuildChoice& choice, Report& report);

}  // namespace ivarfit::driver
