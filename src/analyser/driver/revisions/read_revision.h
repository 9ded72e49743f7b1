#pragma once

#include <string>
#include <vector>

#include "driver/host.h"
#include "driver/revisions/repository.h"
#include "model/model.h"
#include "project/settings.h"

namespace ivarfit::driver {

/// Reads `paths` as they were in a revision, and names files as if that were checked out. A path that the
/// revision lacks holds no types. `settings` are the working tree's, with `flags` laid over them.
Report read_revision(const Repository& repository, const Revision& revision,
                     const std::vector<std::string>& paths, const InputOptions& flags,
                     const Settings& settings, const Host& host);

/// Readies two reports for comparing, when one or both are of revisions. The older's problems come to name
/// it, and a side with no types at all takes the other's target.
void reconcile(Report& older, const std::string& older_name, Report& newer);

/// For reading the working tree beside a revision: both leave out what was built there.
InputOptions without_build_products(const Repository& repository, InputOptions options);

}  // namespace ivarfit::driver
