// What programs without ARC, and their incidental includes, expect of Foundation.
#include <AvailabilityMacros.h>
#include <objc/objc-auto.h>

#include "check.h"

#if !TARGET_OS_OSX || TARGET_OS_IPHONE || TARGET_CPU_ARM64 == TARGET_CPU_X86_64
#error "a program must take a Mac's branches"
#endif

API_AVAILABLE(macos(10.15), ios(13.0))
@interface Noted : NSObject
@end
@implementation Noted
- (void)dealloc {
  note("dealloc");
  [super dealloc];
}
@end

@interface ByHand : NSObject
@end
@implementation ByHand
+ (id __nullable)allocWithZone:(NSZone *)zone {
  return NSAllocateObject(self, 32, zone);
}
- (id)retain {
  NSIncrementExtraRefCount(self);
  return self;
}
- (oneway void)release {
  if (NSDecrementExtraRefCountWasZero(self)) NSDeallocateObject(self);
}
@end

static void pool_objects(void) {
  NSAutoreleasePool *outer = [[NSAutoreleasePool alloc] init];
  [NSAutoreleasePool addObject:[Noted new]];
  NSAutoreleasePool *inner = [NSAutoreleasePool new];
  CFAutorelease([Noted new]);
  CHECK_EVENTS("");
  [inner drain];
  CHECK_EVENTS("dealloc");

  [[NSAutoreleasePool new] addObject:[Noted new]];
  [outer release];
  CHECK_EVENTS("dealloc dealloc");

  @autoreleasepool {
    [[NSAutoreleasePool new] addObject:[Noted new]];
  }
  CHECK_EVENTS("dealloc");
  [[NSAutoreleasePool alloc] release];
}

static void counting_by_hand(void) {
  id object = [[ByHand allocWithZone:NSDefaultMallocZone()] init];
  CHECK(malloc_size(object) == 48 && [object zone] == NSDefaultMallocZone());
  CHECK(NSExtraRefCount(object) == 0 && NSExtraRefCount([object retain]) == 1);
  [object release];
  [object release];
}

static void once(void) {
  static dispatch_once_t token;
  static int runs;
  on_threads(4, ^(int index) {
    dispatch_once(&token, ^{
      usleep(10000);
      ++runs;
    });
    CHECK(runs == 1);
  });
}

/// The spies describe their receivers, which would never end if strings passed through them.
static void logging_from_swizzled_methods(void) {
  Method methods[] = {
    class_getClassMethod([NSObject class], @selector(alloc)),
    class_getInstanceMethod([NSObject class], @selector(init)),
    class_getInstanceMethod([NSObject class], @selector(dealloc))
  };
  for (int index = 0; index < 3; ++index) {
    SEL selector = method_getName(methods[index]);
    id (*original)(id, SEL) = (id(*)(id, SEL))method_getImplementation(methods[index]);
    method_setImplementation(
        methods[index], imp_implementationWithBlock(^(id self) {
          @autoreleasepool {
            note([NSString stringWithFormat:@"%@:%@", [self class], NSStringFromSelector(selector)]
                     .UTF8String);
          }
          return original(self, selector);
        }));
  }
  [[[ByHand alloc] init] dealloc];
  CHECK_EVENTS("ByHand:alloc ByHand:init ByHand:dealloc");
}

int main(void) {
  CHECK(!objc_collectingEnabled());
  CHECK_STOPS("a pool cannot be retained", [[NSAutoreleasePool new] retain]);
  CHECK_STOPS("over-release of NSAutoreleasePool", id pool = [NSAutoreleasePool new];[pool drain];
              objc_release(pool));
  CHECK_NO_LEAK(pool_objects);
  CHECK_NO_LEAK(counting_by_hand);
  once();
  logging_from_swizzled_methods();
}
