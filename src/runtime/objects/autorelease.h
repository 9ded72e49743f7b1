#pragma once

#include <objc/objc.h>

namespace ivarfit::runtime {

/// Autoreleases an object that is about to be returned to `return_address`, unless the code there is going
/// to retain it at once. Then the reference passes straight to that code, and no pool is involved.
id autorelease_returned(id object, const void* return_address);

}  // namespace ivarfit::runtime
