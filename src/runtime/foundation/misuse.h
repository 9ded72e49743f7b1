#pragma once

#include <Foundation/Foundation.h>

namespace ivarfit::runtime {

/// Aborts with a message that begins with the method, as in "-[Name selector]: ".
[[noreturn]] void stop_in(id receiver, SEL selector, NSString *format, ...) NS_FORMAT_FUNCTION(3, 4);

/// Stops the program unless the program gave an object. `role` is "key", say.
inline void require_object(id receiver, SEL selector, id object, const char *role) {
  if (object == nil) stop_in(receiver, selector, @"%s cannot be nil", role);
}

[[noreturn]] inline void stop_in_abstract(id receiver, SEL selector) {
  stop_in(receiver, selector, @"a subclass must supply this method");
}

}  // namespace ivarfit::runtime
