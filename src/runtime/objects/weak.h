#pragma once

#include <objc/objc.h>

namespace ivarfit::runtime {

/// Sets every weak reference to the object to nil.
void clear_weak_references(id object);

}  // namespace ivarfit::runtime
