// A program that brings its own root class, under the name of ours.
#include <assert.h>
#include <objc/runtime.h>
#include <stdlib.h>

OBJC_ROOT_CLASS
@interface NSObject {
  Class isa;
}
@end

static int allocations, releases;

@implementation NSObject
+ (id)alloc {
  ++allocations;
  return class_createInstance(self, 0);
}
- (void)release {
  ++releases;
}
@end

@interface NSArray : NSObject
@end
@implementation NSArray
@end

int main(void) {
  // Foundation's class gives up its name to the program's.
  assert(class_getSuperclass(objc_getClass("NSArray")) != objc_getClass("NSObject"));
  // The second round would take any shortcut that the first had earned.
  for (int round = 0; round < 2; ++round) {
    NSObject *object = [NSObject alloc];
    [object release];
    @try {
      @throw object;
    } @catch (NSObject *caught) {
      object_dispose(caught);
    }
  }
  assert(allocations == 2 && releases == 2);
}
