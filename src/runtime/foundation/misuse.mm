#include "runtime/foundation/misuse.h"

#include <objc/runtime.h>

#include <cstdarg>

#include "runtime/support/fatal.h"

namespace ivarfit::runtime {

void stop_in(id receiver, SEL selector, NSString *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  NSString *detail = [[NSString alloc] initWithFormat:format arguments:arguments];
  va_end(arguments);
  fatal("%c[%s %s]: %s", object_isClass(receiver) ? '+' : '-', object_getClassName(receiver),
        sel_getName(selector), detail.UTF8String);
}

}  // namespace ivarfit::runtime
