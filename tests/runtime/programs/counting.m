// Retain, release, pools, and classes that count for themselves.
#include "check.h"

@interface Plain : NSObject
@end
@implementation Plain
@end

@interface Noted : NSObject
@property(assign) void (^onDealloc)(id self);
@end
@implementation Noted
- (void)dealloc {
  if (_onDealloc) _onDealloc(self);
  note("dealloc");
  [super dealloc];
}
@end

@interface Custom : Noted
@end
@implementation Custom
- (id)retain {
  note("retain");
  return [super retain];
}
- (oneway void)release {
  note("release");
  [super release];
}
- (id)autorelease {
  note("autorelease");
  return [super autorelease];
}
@end

static void overflow(void) {
  id object = [Noted new];
  for (NSUInteger count = 1; count < 1000; ++count) {
    CHECK([object retainCount] == count);
    if (count == 255) CHECK(ISA_OF(object) >> 55 == 255 << 1);
    if (count == 256) CHECK(ISA_OF(object) >> 55 == (128 << 1 | 1));
    [object retain];
  }
  for (NSUInteger count = 1000; count > 1; --count) {
    CHECK([object retainCount] == count);
    [object release];
  }
  CHECK(ISA_OF(object) >> 55 == 1 << 1);
  CHECK_EVENTS("");
  [object release];
  CHECK_EVENTS("dealloc");

  object = [Plain new];
  for (int count = 0; count < 300; ++count) [object retain];
  object_dispose(object);
}

static id self_releasing(Noted *object) {
  object.onDealloc = ^(id dying) {
    [dying release];
    [dying release];
    CHECK(_objc_rootIsDeallocating(dying));
  };
  return object;
}

static void during_dealloc(void) {
  Noted *object = [Noted new];
  object.onDealloc = ^(id dying) {
    CHECK(_objc_rootIsDeallocating(dying) && !_objc_rootTryRetain(dying));
    [[dying retain] release];
    [dying retain];
  };
  [object release];
  CHECK_EVENTS("dealloc");

  [self_releasing([Noted new]) release];
  [self_releasing(class_createInstanceFromZone([Noted class], 0, malloc_default_zone())) release];
  CHECK_EVENTS("dealloc dealloc");
}

static void pools(void) {
  void *outer = objc_autoreleasePoolPush();
  [[Noted new] autorelease];
  @autoreleasepool {
    Noted *object = [[Noted new] autorelease];
    object.onDealloc = ^(id dying) {
      [[Noted new] autorelease];
      for (int count = 0; count < 5000; ++count) [[Plain new] autorelease];
    };
  }
  CHECK_EVENTS("dealloc dealloc");
  objc_autoreleasePoolPush();
  [[Noted new] autorelease];
  objc_autoreleasePoolPop(outer);
  CHECK_EVENTS("dealloc dealloc");

  on_threads(1, ^(int index) {
    [[Noted new] autorelease];
  });
  CHECK_EVENTS("dealloc");
}

static void overrides(void) {
  @autoreleasepool {
    id object = [Custom new];
    objc_release(objc_retain(object));
    objc_autoreleaseReturnValue(object);
    CHECK_EVENTS("retain release autorelease");
  }
  CHECK_EVENTS("release dealloc");

  CHECK(objc_retain(nil) == nil && objc_autorelease(nil) == nil);
  objc_release(nil);
  for (int count = 0; count < 3; ++count) {
    objc_release([Plain class]);
    objc_release(@"literal");
    objc_release(@protocol(NSObject));
  }
  CHECK([[Plain class] retainCount] == NSUIntegerMax);
}

/// Each shortcut must be dropped when an ancestor's method is replaced, and come back when it is restored.
static void swizzling(void) {
  const char *const names[] = {"alloc", "init", "retain", "release", "dealloc"};
  const char *const expected[] = {"alloc", "init", "retain", "release release", "dealloc"};
  for (int index = 0; index < 5; ++index) {
    const char *name = names[index];
    SEL selector = sel_registerName(name);
    Method method = (index == 0 ? class_getClassMethod : class_getInstanceMethod)([NSObject class], selector);
    id (*original)(id, SEL) = (id(*)(id, SEL))method_getImplementation(method);
    IMP spy = imp_implementationWithBlock(^(id self) {
      note(name);
      return original(self, selector);
    });
    method_setImplementation(method, spy);
    objc_release(objc_retain([[[Plain alloc] init] self]));
    noted_events[0] = '\0';
    id object = objc_retain([[Plain alloc] init]);
    objc_release(object);
    objc_release(object);
    method_setImplementation(method, (IMP)original);
    [[[[Plain alloc] init] retain] release];
    CHECK_EVENTS(expected[index]);
    CHECK(imp_removeBlock(spy));
  }
}

static void misuse(void) {
  CHECK_STOPS("over-release of Plain 0x", id object = [Plain new]; objc_release(object);
              objc_release(object));
  CHECK_STOPS("over-release of Noted 0x", @autoreleasepool { objc_release(objc_autorelease([Noted new])); });
  CHECK_STOPS("retain of Plain 0x", id object = [Plain new]; objc_release(object);[object retain]);
  CHECK_STOPS("over-release of Noted 0x", id object = self_releasing([Noted new]); objc_release(object);
              objc_release(object));
  CHECK_STOPS("already popped", void *outer = objc_autoreleasePoolPush();
              void *inner = objc_autoreleasePoolPush(); objc_autoreleasePoolPop(outer);
              objc_autoreleasePoolPop(inner));
}

int main(void) {
  misuse();
  // Counting takes another path once a second thread has existed.
  for (int round = 0; round < 2; ++round) {
    CHECK_NO_LEAK(overflow);
    CHECK_NO_LEAK(during_dealloc);
    CHECK_NO_LEAK(overrides);
    swizzling();
    CHECK_NO_LEAK(pools);
  }
}
