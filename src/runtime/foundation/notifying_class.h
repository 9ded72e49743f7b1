#pragma once

#include <Foundation/Foundation.h>

// The subclass that an observed object moves to. The caller keeps other threads out.
namespace ivarfit::runtime {

/// Moves the object to NSKVONotifying_Name, whose setter for the key announces each change, and whose
/// -dealloc ends by calling `forget`. Stops the program if the key's value cannot be boxed.
void start_notifying(id object, NSString *key, void (*forget)(id object));

/// Moves it back, unless the program has moved it on since.
void stop_notifying(id object);

}  // namespace ivarfit::runtime
