#pragma once

#include <objc/runtime.h>

#include <optional>
#include <string>

// What the built-in classes need from the runtime beyond its public headers. To Objective-C, `id` and `Class`
// are opaque, so they can include none of the runtime's other headers.
namespace ivarfit::runtime {

[[noreturn]] void report_unrecognized_selector(id receiver, SEL selector);

/// Whether the class or a superclass adopts the protocol, which is a Protocol*.
bool inherits_protocol(Class cls, id protocol);

/// For weak references to heap blocks, which keep their own counts.
bool try_retain_block(const void* block);
unsigned int block_retain_count(const void* block);

/// The UTF-8 text of a built-in string, or nothing for any other object. Sends no message.
std::optional<std::string> text_of_string(id object);

/// The same, or an NSException's name and reason.
std::optional<std::string> text_of_exception(id thrown);

}  // namespace ivarfit::runtime
