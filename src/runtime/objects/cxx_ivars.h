#pragma once

#include "runtime/classes/class.h"

// The compiler gives a class a .cxx_construct method if its ivars have constructors, and a .cxx_destruct if
// they have destructors or ARC owns them. Each deals with that one class's ivars.
namespace ivarfit::runtime {

/// Constructs from the root class down. If a class's constructor returns nil or throws, destroys what its
/// superclasses made. Returns the class that failed, or null.
Class construct_cxx_ivars(id object);

/// Destroys the ivars of `cls`, then those of its superclasses.
void destruct_cxx_ivars(id object, Class cls);

}  // namespace ivarfit::runtime
