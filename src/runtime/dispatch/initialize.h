#pragma once

#include "runtime/classes/class.h"

namespace ivarfit::runtime {

/// Sends +initialize to the class and its superclasses, or waits for the thread that is doing so.
/// Returns at once on that thread itself. `cls` may be a metaclass. The caller holds no lock.
void ensure_initialized(Class cls);

/// For the child of a fork, where the other threads will never finish.
void abandon_other_threads_initializers();

}  // namespace ivarfit::runtime
