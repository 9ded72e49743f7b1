// C++ ivars: their order, clean-up after a failure, and their place in deallocation.
#include "check.h"

static int failing_level;

template <int level>
struct Part {
  Part() {
    if (level == failing_level) throw level;
    note(level == 1 ? "+1" : level == 2 ? "+2" : "+3");
  }
  ~Part() { note(level == 1 ? "-1" : level == 2 ? "-2" : "-3"); }
};

struct Counted {
  Counted() = default;
  Counted(const Counted &other) : copies(other.copies + 1) {}
  Counted &operator=(const Counted &other) {
    copies = other.copies + 1;
    return *this;
  }
  int copies = 0;
};

@interface First : NSObject {
  Part<1> first;
}
@end
@implementation First
- (void)dealloc {
  note("dealloc");
  [super dealloc];
}
@end

@interface NoIvars : First
@end
@implementation NoIvars
@end

@interface Second : NoIvars {
  Part<2> second;
}
@end
@implementation Second
@end

@interface Third : Second {
  Part<3> third;
}
@property Counted counted;
@end
@implementation Third
@end

static __weak id weak_owner;

/// Released after its owner's ivars, and before the owner's weak references are cleared.
@interface Witness : NSObject
@end
@implementation Witness
- (void)dealloc {
  id *slot = (id *)(void *)&weak_owner;
  note(*slot != nil ? "association" : "association-too-late");
  [super dealloc];
}
@end

static void order() {
  Third *object = [Third new];
  CHECK_EVENTS("+1 +2 +3");
#ifdef __x86_64__
  CHECK((ISA_OF(object) & 4) != 0);
#endif
  object.counted = Counted();
  CHECK(object.counted.copies == 2);
  id witness = [Witness new];
  objc_setAssociatedObject(object, "key", witness, OBJC_ASSOCIATION_RETAIN);
  [witness release];
  weak_owner = object;
  [object release];
  CHECK_EVENTS("dealloc -3 -2 -1 association");
  CHECK(weak_owner == nil);

  object_dispose(class_createInstance([NoIvars class], 0));
  CHECK_EVENTS("+1 -1");
}

static void constructor_throws() {
  failing_level = 3;
  try {
    [Third alloc];
    CHECK(false);
  } catch (int level) {
    CHECK(level == 3);
  }
  failing_level = 0;
  CHECK_EVENTS("+1 +2 -2 -1");
}

static id fail_to_construct(id, SEL) { return nil; }

static void constructor_returns_nil() {
  CHECK(class_createInstance([Third class], 0) == nil);
  CHECK_EVENTS("+1 -1");
  CHECK([Third alloc] == (id) @"from the handler");
  CHECK_EVENTS("+1 -1 Second");
  alignas(16) char bytes[64] = {};
  CHECK(objc_constructInstance([Third class], bytes) == nil);
  CHECK_EVENTS("+1 -1");
}

int main() {
  CHECK_NO_LEAK(order);
  CHECK_NO_LEAK(constructor_throws);

  class_replaceMethod([Second class], sel_registerName(".cxx_construct"), (IMP)fail_to_construct, "@@:");
  CHECK_STOPS("attempt to allocate object of class 'Second' failed", [Third alloc]);
  _objc_setBadAllocHandler([](Class cls) -> id {
    note(class_getName(cls));
    return @"from the handler";
  });
  CHECK_NO_LEAK(constructor_returns_nil);
}
