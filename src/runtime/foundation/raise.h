#pragma once

#include <Foundation/Foundation.h>

namespace ivarfit::runtime {

/// Raises an NSException whose reason begins with the method, as in "-[Name selector]: ".
[[noreturn]] void raise_in(id receiver, SEL selector, NSExceptionName name, NSString *format, ...)
    NS_FORMAT_FUNCTION(4, 5);

/// Raises unless the program gave an object. `role` is "key", say.
inline void require_object(id receiver, SEL selector, id object, const char *role) {
  if (object == nil) raise_in(receiver, selector, NSInvalidArgumentException, @"%s cannot be nil", role);
}

[[noreturn]] inline void raise_abstract(id receiver, SEL selector) {
  raise_in(receiver, selector, NSInvalidArgumentException, @"a subclass must supply this method");
}

}  // namespace ivarfit::runtime
