#pragma once

#include "runtime/classes/class.h"

// Turning what the compiler emitted into live classes. The caller holds metadata_lock.
namespace ivarfit::runtime {

/// Gives a class or a metaclass its ClassData, and its place under its superclass, which is already realized.
ClassData& install_class_data(Class cls, Class instance_class, const ClassDescription& description);

/// Realizes a compiled class and its metaclass, sliding its ivars if its superclass has grown.
void realize_compiled_class(Class cls, const char* image_name);

void attach_category(const CategoryRecord& category);

}  // namespace ivarfit::runtime
