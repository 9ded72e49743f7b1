// Foundation's plain functions.
#include <Foundation/Foundation.h>
#include <malloc/malloc.h>
#include <objc/objc-internal.h>
#include <unistd.h>

#include <array>
#include <ctime>

#include "runtime/foundation/format.h"

void NSLogv(NSString *format, va_list arguments) {
  std::string message = ivarfit::runtime::format_text(format.UTF8String, arguments);
  if (!message.ends_with('\n')) message += '\n';

  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  tm local{};
  std::array<char, 32> date{};
  strftime(date.data(), date.size(), "%F %T", localtime_r(&now.tv_sec, &local));

  // Keeps printf's lines and these in order when both go to one file.
  fflush(stdout);
  fprintf(stderr, "%s.%03ld %s[%d:%d] %s", date.data(), now.tv_nsec / 1000000, program_invocation_short_name,
          getpid(), gettid(), message.c_str());
}

void NSLog(NSString *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  NSLogv(format, arguments);
  va_end(arguments);
}

NSString *NSStringFromClass(Class cls) { return cls == Nil ? nil : @(class_getName(cls)); }

NSString *NSStringFromSelector(SEL selector) { return selector == nullptr ? nil : @(sel_getName(selector)); }

NSString *NSStringFromProtocol(Protocol *protocol) {
  return protocol == nil ? nil : @(protocol_getName(protocol));
}

Class NSClassFromString(NSString *name) { return objc_lookUpClass(name.UTF8String); }

SEL NSSelectorFromString(NSString *name) { return sel_registerName(name.UTF8String); }

Protocol *NSProtocolFromString(NSString *name) { return objc_getProtocol(name.UTF8String); }

NSString *NSStringFromRange(NSRange range) {
  return [NSString stringWithFormat:@"{%lu, %lu}", range.location, range.length];
}

NSString *NSStringFromPoint(NSPoint point) {
  return [NSString stringWithFormat:@"{%.17g, %.17g}", point.x, point.y];
}

NSString *NSStringFromSize(NSSize size) { return NSStringFromPoint({size.width, size.height}); }

NSString *NSStringFromRect(NSRect rect) {
  return [NSString stringWithFormat:@"{%@, %@}", NSStringFromPoint(rect.origin), NSStringFromSize(rect.size)];
}

CFTypeRef CFRetain(CFTypeRef object) { return objc_retain(static_cast<id>(object)); }

void CFRelease(CFTypeRef object) { objc_release(static_cast<id>(object)); }

CFTypeRef CFAutorelease(CFTypeRef object) { return objc_autorelease(static_cast<id>(object)); }

CFIndex CFGetRetainCount(CFTypeRef object) {
  return static_cast<CFIndex>([static_cast<id>(object) retainCount]);
}

NSZone *NSDefaultMallocZone() { return reinterpret_cast<NSZone *>(malloc_default_zone()); }

id NSAllocateObject(Class cls, NSUInteger extra_bytes, NSZone * /*zone*/) {
  return class_createInstance(cls, extra_bytes);
}

void NSDeallocateObject(id object) { object_dispose(object); }

NSUInteger NSExtraRefCount(id object) {
  const NSUInteger count = object == nil ? 0 : _objc_rootRetainCount(object);
  return count == 0 ? 0 : count - 1;
}

void NSIncrementExtraRefCount(id object) {
  if (object != nil) _objc_rootRetain(object);
}

BOOL NSDecrementExtraRefCountWasZero(id object) { return object != nil && _objc_rootReleaseWasZero(object); }
