// Every way in which an object can be retained, pooled, weakly stored or associated during its own -dealloc.
#include "check.h"

static void (^during_dealloc)(id object);
static int deallocations;

@interface Dying : NSObject
@end
@implementation Dying
- (void)dealloc {
  ++deallocations;
  during_dealloc(self);
  [super dealloc];
}
@end

@interface Overriding : Dying
@end
@implementation Overriding
- (id)retain {
  return [super retain];
}
@end

@interface SelfCounting : Dying {
  int extra_references;
}
@end
@implementation SelfCounting
- (id)retain {
  ++extra_references;
  return self;
}
- (oneway void)release {
  if (extra_references-- == 0 && deallocations == 0) [self dealloc];
}
- (BOOL)_isDeallocating {
  return deallocations != 0;
}
@end

static void (^const uses[])(id) = {^(id object){
    [[object retain] autorelease];
}
,
    ^(id object) {
      SEND(id, [object retain], @selector(autorelease));
    },
    ^(id object) {
      objc_retainAutorelease(object);
    },
    // The result goes straight into another call, which looks like the start of a hand-off.
    ^(id object) {
      object_getClass(objc_retainAutoreleaseReturnValue(object));
    },
    ^(id object) {
      objc_release(objc_retainAutoreleasedReturnValue(objc_retainAutoreleaseReturnValue(object)));
    },
    ^(id object) {
      [NSAutoreleasePool addObject:[object retain]];
    },
    ^(id object) {
      @autoreleasepool {
        [[object retain] autorelease];
      }
    },
    ^(id object) {
      objc_setAssociatedObject(object, "self", object, OBJC_ASSOCIATION_RETAIN);
      CHECK(objc_getAssociatedObject(object, "self") == object);
    },
    ^(id object) {
      id weak = nil;
      CHECK(objc_initWeakOrNil(&weak, object) == nil && objc_loadWeak(&weak) == nil);
    },
}
;

static void check_use(id object) {
  deallocations = 0;
  id heir = nil;
  @autoreleasepool {
    [object release];
    // It takes the freed block, so a stale entry in the pool would free it.
    heir = [NSObject new];
  }
  CHECK(deallocations == 1 && malloc_size(heir) == 16 && [heir retainCount] == 1);
  [heir release];
}

static void every_use(void) {
  for (size_t index = 0; index < sizeof uses / sizeof *uses; ++index) {
    during_dealloc = uses[index];
    check_use([Dying new]);
    check_use([Overriding new]);
    check_use([SelfCounting new]);
    check_use(class_createInstanceFromZone([Dying class], 0, malloc_default_zone()));
  }
}

int main(void) {
  char output[512];
  const int status = run_in_child(
      ^{
        CHECK_NO_LEAK(every_use);
      },
      output, sizeof output);
  CHECK_TEXT(output, "");
  CHECK(status == 0);

  during_dealloc = ^(id object) {
    objc_setAssociatedObject([NSObject class], "escaped", object, OBJC_ASSOCIATION_RETAIN);
  };
  CHECK(run_in_child(
            ^{
              [[Dying new] release];
            },
            output, sizeof output) == 0);
  CHECK(strstr(output, "Dying 0x") != NULL && strstr(output, "retained during its -dealloc") != NULL);
}
