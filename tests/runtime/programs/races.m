// Threads that meet in the runtime.
#include <objc/objc-sync.h>
#include <stdatomic.h>

#include "check.h"

static atomic_int live_objects;

@interface Tracked : NSObject {
 @public
  atomic_bool alive;
}
@property(retain) id shared;
@property CGRect frame;
@end
@implementation Tracked
- (instancetype)init {
  ++live_objects;
  alive = true;
  return self;
}
- (void)dealloc {
  CHECK(atomic_exchange(&alive, false));
  --live_objects;
  [_shared release];
  [super dealloc];
}
@end

/// Whoever loads the weak reference must get nil or an object that is not deallocating.
static void release_against_weak_load(void) {
  static id weak;
  __block atomic_int loads = 0;
  __block atomic_bool done = false;
  on_threads(3, ^(int thread) {
    // Goes on until the readers have had a real share of the processor.
    for (int round = 0; thread == 0 && (round < 20000 || loads < 200); ++round) {
      // Plain objects take the shortest path to free.
      id object = round % 2 ? [Tracked new] : [NSObject new];
      objc_storeWeak(&weak, object);
      if (round % 1024 == 0) sched_yield();
      [object release];
    }
    if (thread == 0) done = true;
    while (!done) {
      Tracked *object = objc_loadWeakRetained(&weak);
      if (object == nil) continue;
      CHECK(malloc_size(object) != 0 && ([object class] == [NSObject class] || object->alive));
      ++loads;
      [object release];
    }
  });
  CHECK(weak == nil && live_objects == 0);
}

static void counts_across_the_side_table(void) {
  id object = [Tracked new];
  on_threads(4, ^(int thread) {
    for (int round = 0; round < 300; ++round) {
      for (int count = 0; count < 300; ++count) [object retain];
      for (int count = 0; count < 300; ++count) [object release];
    }
  });
  CHECK([object retainCount] == 1);
  [object release];
  CHECK(live_objects == 0);
}

static void properties_associations_and_locks(void) {
  Tracked *owner = [Tracked new];
  __block long guarded = 0;
  on_threads(4, ^(int thread) {
    for (int round = 0; round < 5000; ++round) @autoreleasepool {
        Tracked *value = [[Tracked new] autorelease];
        owner.shared = value;
        objc_setAssociatedObject(owner, "key", value, OBJC_ASSOCIATION_RETAIN);
        owner.frame = CGRectMake(round, round, round, round);
        const CGRect frame = owner.frame;
        CHECK(((Tracked *)owner.shared)->alive && frame.origin.x == frame.size.height);
        CHECK(((Tracked *)objc_getAssociatedObject(owner, "key"))->alive);
        @synchronized(owner) {
          const long before = guarded;
          if (round % 512 == 0) sched_yield();
          guarded = before + 1;
        }
      }
  });
  [owner release];
  CHECK(guarded == 20000 && live_objects == 0);
}

/// The parent's +initialize uses the child, so a thread that wants either must wait for both.
static void threads_in_initialize(void) {
  __block atomic_int calls, finished;
  Class parent = objc_allocateClassPair([NSObject class], "Parent", 0);
  objc_registerClassPair(parent);
  Class child = objc_allocateClassPair(parent, "Child", 0);
  objc_registerClassPair(child);
  calls = finished = 0;
  IMP initialize = imp_implementationWithBlock(^(Class self) {
    ++calls;
    // By name, because capturing a class would retain it, and so initialize it too soon.
    if (self == objc_getClass("Parent")) [[objc_getClass("Child") new] release];
    usleep(500);
    ++finished;
  });
  class_addMethod(object_getClass(parent), @selector(initialize), initialize, "v@:");
  on_threads(4, ^(int thread) {
    [[(thread % 2 ? parent : child) new] release];
    CHECK(finished == 2);
  });
  CHECK(calls == 2);
  objc_disposeClassPair(child);
  objc_disposeClassPair(parent);
  imp_removeBlock(initialize);
}

enum { method_count = 1500 };
static SEL method_names[method_count];

/// Each method knows its own name, and a reader may never see an older version than the writer has published.
static void cache_filled_while_methods_are_added(void) {
  Class base = objc_allocateClassPair([NSObject class], "Growing", 0);
  objc_registerClassPair(base);
  Class derived = objc_allocateClassPair(base, "Inheriting", 0);
  objc_registerClassPair(derived);
  id object = [derived new];
  __block atomic_long added = 0, overridden = 0;

  on_threads(3, ^(int thread) {
    for (long index = 0; thread == 0 && index < method_count; ++index) {
      char name[32];
      snprintf(name, sizeof name, "method%ld", index);
      method_names[index] = sel_registerName(name);
      class_addMethod(base, method_names[index], imp_implementationWithBlock(^(id self) {
                        return index;
                      }),
                      "");
      added = index + 1;
      if (index % 64 == 0) _objc_flush_caches(base), sched_yield();
      class_addMethod(derived, method_names[index], imp_implementationWithBlock(^(id self) {
                        return ~index;
                      }),
                      "");
      overridden = index + 1;
    }
    while (overridden < method_count) {
      const long newest = overridden;
      for (long index = added - 1; index >= 0; --index) {
        const long result = SEND(long, object, method_names[index]);
        CHECK(result == ~index || (result == index && index >= newest));
      }
    }
  });
}

static void fork_while_locks_are_busy(void) {
  __block atomic_bool done = false;
  on_threads(2, ^(int thread) {
    for (int round = 0; thread == 0 && round < 10; ++round) {
      char output[64];
      CHECK(run_in_child(
                ^{
                  alarm(30), objc_getClass("Tracked"), sel_registerName("inChild");
                },
                output, sizeof output) == 0);
    }
    if (thread == 0) done = true;
    while (!done) objc_getClass("Tracked"), sel_registerName("inParent");
  });
}

int main(void) {
  // The C library keeps a block for each thread's stack that it has cached.
  on_threads(4, ^(int thread){
             });
  CHECK_NO_LEAK(release_against_weak_load);
  CHECK_NO_LEAK(counts_across_the_side_table);
  CHECK_NO_LEAK(properties_associations_and_locks);
  for (int round = 0; round < 10; ++round) CHECK_NO_LEAK(threads_in_initialize);
  cache_filled_while_methods_are_added();
  fork_while_locks_are_busy();
}
