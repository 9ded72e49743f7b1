#pragma once

#include "runtime/classes/class.h"

namespace ivarfit::runtime {

/// Sends +initialize to the class and its superclasses, or waits for the thread that is doing so.
/// Returns at once on that thread itself. `cls` may be a metaclass. The caller holds no lock.
void ensure_initialized(Class cls);

}  // namespace ivarfit::runtime
