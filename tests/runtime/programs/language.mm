// Blocks without ARC, exceptions in both languages, @synchronized and for-in.
#include <objc/objc-exception.h>
#include <objc/objc-sync.h>

#include "check.h"

@interface Problem : NSObject
@end
@implementation Problem
- (void)dealloc {
  note("dealloc");
  [super dealloc];
}
@end

@interface WorseProblem : Problem
@end
@implementation WorseProblem
@end

@interface Countdown : NSObject <NSFastEnumeration> {
 @public
  unsigned long changes;
}
@end
@implementation Countdown
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
  buffer[0] = @"item";
  state->itemsPtr = buffer;
  state->mutationsPtr = &changes;
  return state->state++ < 2;
}
@end

struct Unwound {
  ~Unwound() { note("unwound"); }
};

static void blocks() {
  CHECK_TEXT(object_getClassName(^{
             }),
             "__NSGlobalBlock__");
  int (^counter)(void);
  {
    __block int count = 0;
    id captured = [Problem new];
    int (^on_stack)(void) = ^{
      return captured != nil ? ++count : 0;
    };
    CHECK_TEXT(object_getClassName(on_stack), "__NSStackBlock__");
    CHECK([on_stack retain] == on_stack);
    counter = Block_copy(^{
      return on_stack();
    });
    [captured release];
    CHECK(counter() == 1 && count == 1 && on_stack() == 2);
  }
  CHECK_TEXT(object_getClassName(counter), "__NSMallocBlock__");
  CHECK_TEXT(_Block_signature(counter), "i8@?0");
  CHECK(counter() == 3 && [counter copy] == counter && [counter retainCount] == 2);
  [counter release];
  CHECK_EVENTS("");
  Block_release(counter);
  CHECK_EVENTS("dealloc");
  CHECK(_Block_copy(nullptr) == nullptr);

  __block Unwound object;
  Block_release(Block_copy(^{
    (void)&object;
  }));
}

static void throw_problem() {
  Unwound local;
  @throw [[WorseProblem new] autorelease];
}

static void exceptions() {
  @autoreleasepool {
    @try {
      @try {
        throw_problem();
      } @catch (NSString *wrong) {
        note("wrong");
      } @catch (Problem *problem) {
        note(object_getClassName(problem));
        @throw;
      } @finally {
        note("finally");
      }
    } @catch (id anything) {
      note("id");
    }
  }
  CHECK_EVENTS("unwound WorseProblem finally id dealloc");

  try {
    @try {
      throw 7;
    } @catch (id wrong) {
      note("wrong");
    } @finally {
      note("finally");
    }
  } catch (int) {
    note("int");
  }
  try {
    @throw @"text";
  } catch (void *) {
    note("wrong");
  } catch (const Unwound &) {
    note("wrong");
  } catch (NSString *text) {
    note(text.UTF8String);
  } @
  try {
    @throw (id)nil;
  } @catch (NSObject *wrong) {
    note("wrong");
  } @catch (...) {
    note("nil");
  }
  CHECK_EVENTS("finally int text nil");
}

static void synchronized() {
  id lock = [[NSObject new] autorelease];
  @try {
    @synchronized(lock) {
      @synchronized(lock) {
        on_threads(1, ^(int) {
          CHECK(objc_sync_exit(lock) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
        });
        @throw @"out";
      }
    }
  } @catch (id) {
  }
  CHECK(objc_sync_exit(lock) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
  CHECK(objc_sync_enter(nil) == OBJC_SYNC_SUCCESS && objc_sync_exit(nil) == OBJC_SYNC_SUCCESS);
}

int main() {
  blocks();
  CHECK_EVENTS("unwound unwound");
  CHECK_NO_LEAK([] {
    blocks();
    CHECK_EVENTS("unwound unwound");
  });
  CHECK_NO_LEAK(exceptions);
  CHECK_STOPS("uncaught exception of class WorseProblem", throw_problem());
  CHECK_STOPS("NSConstantString: the reason", @throw @"the reason");
  CHECK_STOPS("handler ran", objc_setUncaughtExceptionHandler([](id) { puts("handler ran"); });
              throw_problem());
  CHECK_STOPS("'int'", throw 7);

  Countdown *countdown = [Countdown new];
  for (NSString *item in countdown) note(item.UTF8String);
  CHECK_EVENTS("item item");
  CHECK_STOPS("was mutated while being enumerated", for (__unused id item in countdown)++ countdown->changes);
  CHECK_NO_LEAK(synchronized);
}
