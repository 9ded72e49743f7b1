#pragma once

#include <objc/objc.h>

namespace ivarfit::runtime {

/// Releases the object's associated values, and says whether it had any. Releasing them may add more.
bool remove_associations(id object);

}  // namespace ivarfit::runtime
