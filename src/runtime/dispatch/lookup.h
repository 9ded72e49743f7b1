#pragma once

#include <cstdint>

#include "runtime/classes/class.h"

namespace ivarfit::runtime {

enum class Initialize : std::uint8_t { no, yes };

/// What a message to an instance of `cls` would call, or null. The class gets a chance to resolve the method.
IMP look_up(Class cls, SEL selector, Initialize initialize);

/// Whether the class has or inherits the method. Runs none of the program's code.
bool implements(Class cls, SEL selector);

/// Searches the class and its superclasses. The caller holds metadata_lock.
Method find_method(Class cls, SEL selector);

/// Forgets what was known about `selector` (null for all) in `cls` and its descendants (null for all
/// classes). The caller holds metadata_lock.
void methods_changed(Class cls, SEL selector = nullptr);

}  // namespace ivarfit::runtime
