// When +load and +initialize run, and in what order.
#include "check.h"

@interface Parent : NSObject
@end
@interface Child : Parent
@end
@interface Silent : Child
@end

// Written in the opposite of the order in which they must load.
@implementation Parent (Category)
+ (void)load {
  note("category");
}
@end

@implementation Child
+ (void)load {
  note("child");
}
@end

@implementation Silent
@end

@implementation Parent
+ (void)load {
  [[NSObject new] autorelease];
  note("parent");
}
+ (void)initialize {
  note(class_getName(self));
  // A class may use itself, and its subclasses, while it initializes.
  if (self == [Parent class]) [[Child new] release];
}
@end

@interface Throws : NSObject
@end
@implementation Throws
+ (void)initialize {
  note("initialize");
  @throw @"thrown";
}
@end

__attribute__((constructor)) static void constructor(void) { note("constructor"); }

int main(void) {
  CHECK_EVENTS("parent child category constructor");

  Class silent = objc_getClass("Silent");
  id object = class_createInstance(silent, 0);
  CHECK(class_getInstanceSize(silent) == 8 && class_respondsToSelector(silent, @selector(init)));
  CHECK_EVENTS("");
  [object release];
  [Silent class];
  CHECK_EVENTS("Parent Child Silent");

  @try {
    [Throws class];
  } @catch (NSString *text) {
    note(text.UTF8String);
  }
  on_threads(1, ^(int index) {
    [Throws class];
  });
  CHECK_EVENTS("initialize thrown");
}
