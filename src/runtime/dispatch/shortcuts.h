#pragma once

#include "runtime/classes/class.h"

// Most classes inherit NSObject's +alloc, -init, -retain, -release and -dealloc. For those the runtime does
// the work itself and sends nothing. Flags on the class say when it may; these functions keep them true
// through categories, added methods and swizzling. The caller holds metadata_lock.
namespace ivarfit::runtime {

/// Call once NSObject is realized, before anything can replace its methods.
void remember_default_methods(Class ns_object);

/// Whether a change to a method of this name can change the flags.
bool has_shortcut(SEL selector);

/// `cls` may be a metaclass.
void refresh_shortcuts(Class cls);

}  // namespace ivarfit::runtime
