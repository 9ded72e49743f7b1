#pragma once

#include <objc/runtime.h>

// What the built-in classes need from the runtime beyond its public headers. To Objective-C, `id` and `Class`
// are opaque, so they can include none of the runtime's other headers.
namespace ivarfit::runtime {

[[noreturn]] void report_unrecognized_selector(id receiver, SEL selector);

/// Whether the class or a superclass adopts the protocol, which is a Protocol*.
bool inherits_protocol(Class cls, id protocol);

/// For weak references to heap blocks, which keep their own counts.
bool try_retain_block(const void* block);
unsigned int block_retain_count(const void* block);

/// The UTF-8 text of a built-in string, or null for any other object. Sends no message.
const char* text_of_string(id object);

}  // namespace ivarfit::runtime
