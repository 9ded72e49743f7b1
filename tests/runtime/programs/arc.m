// flags: -fobjc-arc
// What ARC emits: ownership of ivars and properties, returned objects, weak references and associations.
#include "check.h"

@interface Node : NSObject <NSCopying>
@property const char *tag;
@property id atomicStrong;
@property(nonatomic) id strong;
@property(copy) id copied;
@property(weak) id weak;
@property(unsafe_unretained) id unretained;
@property CGRect frame;
@end
@implementation Node
- (id)copyWithZone:(NSZone *)zone {
  Node *copy = [Node new];
  copy.tag = "copy";
  return copy;
}
- (void)dealloc {
  if (_tag) note(_tag);
}
@end

@interface Dying : NSObject
@end
@implementation Dying
- (void)dealloc {
  __weak id weak = self;
  (void)weak;
}
@end

#define PRECISE __attribute__((objc_precise_lifetime))

NS_RETURNS_RETAINED static Node *node(const char *tag) {
  Node *made = [Node new];
  made.tag = tag;
  return made;
}

__attribute__((noinline)) static Node *autoreleased_node(const char *tag) { return node(tag); }

static void returned_objects_skip_the_pool(void) {
  {
    PRECISE Node *kept = autoreleased_node("kept");
    CHECK(CFGetRetainCount((__bridge CFTypeRef)kept) == 1);
  }
  autoreleased_node("dropped");
  CHECK_EVENTS("kept dropped");

  // A caller that knows nothing of ARC relies on the pool.
  @autoreleasepool {
    void *(*volatile as_plain_c)(const char *) = (void *(*)(const char *))autoreleased_node;
    CHECK(malloc_size(as_plain_c("pooled")) != 0);
    CHECK_EVENTS("");
  }
  CHECK_EVENTS("pooled");
}

static void properties(void) {
  @autoreleasepool {
    PRECISE Node *owner = node("owner");
    owner.atomicStrong = node("first");
    owner.atomicStrong = node("second");
    owner.copied = owner;
    owner.frame = CGRectMake(1, 2, 3, 4);
    CHECK(owner.frame.size.height == 4 && owner.copied != owner);
    CHECK_EVENTS("first");
  }
  CHECK_EVENTS("owner copy second");
}

static void weak_references(void) {
  enum { count = 50 };
  __weak id many[count];
  __weak id to_class = [Node class], to_literal = @"literal";
  @autoreleasepool {
    PRECISE Node *target = node("target"), *other = node("other");
    for (int index = 0; index < count; ++index) many[index] = target;
    many[7] = other;
    many[0] = nil;
    __weak id copied = many[1];
    CHECK(copied == target && many[7] == other);
    other = nil;
    CHECK(many[7] == nil && many[count - 1] == target);
  }
  for (int index = 0; index < count; ++index) CHECK(many[index] == nil);
  CHECK(to_class == [Node class] && to_literal != nil);
  CHECK_EVENTS("other target");
}

static void ivars_by_description(void) {
  @autoreleasepool {
    PRECISE Node *owner = node(NULL), *referent = node("referent");
    Ivar strong = class_getInstanceVariable([Node class], "_strong");
    Ivar weak = class_getInstanceVariable([Node class], "_weak");
    object_setIvar(owner, strong, node("strong"));
    object_setIvar(owner, weak, referent);
    object_setIvarWithStrongDefault(owner, class_getInstanceVariable([Node class], "_unretained"), referent);
    PRECISE Node *copy = object_copy(owner, 0);
    owner = nil;
    @autoreleasepool {
      CHECK(object_getIvar(copy, weak) == referent && object_getIvar(copy, strong) != nil);
    }
    CHECK_EVENTS("");
    referent = nil;
    CHECK(copy.weak == nil);
  }
  CHECK_EVENTS("referent strong");
}

static void associations(void) {
  static const char first, second, third;
  @autoreleasepool {
    PRECISE Node *owner = node("owner"), *assigned = node("assigned");
    objc_setAssociatedObject(owner, &first, node("replaced"), OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    objc_setAssociatedObject(owner, &first, node("removed"), OBJC_ASSOCIATION_RETAIN);
    objc_setAssociatedObject(owner, &first, nil, OBJC_ASSOCIATION_ASSIGN);
    CHECK_EVENTS("replaced removed");
    objc_setAssociatedObject(owner, &second, assigned, OBJC_ASSOCIATION_ASSIGN);
    CHECK(objc_getAssociatedObject(owner, &second) == assigned && !objc_getAssociatedObject(owner, &first));
    objc_removeAssociatedObjects(owner);
    CHECK(objc_getAssociatedObject(owner, &second) == nil && objc_getAssociatedObject(nil, &second) == nil);
    objc_setAssociatedObject(owner, &third, assigned, OBJC_ASSOCIATION_COPY_NONATOMIC);
    owner = nil;
  }
  CHECK_EVENTS("owner copy assigned");
}

static void blocks(void) {
  __weak id weak_block;
  @autoreleasepool {
    PRECISE Node *captured = node("captured");
    __block Node *variable = node("variable");
    PRECISE void (^block)(void) = ^{
      variable = captured;
    };
    weak_block = block;
    objc_setAssociatedObject(block, "key", node("associated"), OBJC_ASSOCIATION_RETAIN);
    ((void (^)(void))weak_block)();
    CHECK(variable == captured);
    CHECK_EVENTS("variable");
    block = nil;
  }
  CHECK(weak_block == nil);
  CHECK_EVENTS("associated captured");
}

int main(void) {
  CHECK_NO_LEAK(returned_objects_skip_the_pool);
  CHECK_NO_LEAK(properties);
  CHECK_NO_LEAK(weak_references);
  CHECK_NO_LEAK(ivars_by_description);
  CHECK_NO_LEAK(associations);
  CHECK_NO_LEAK(blocks);
  CHECK_STOPS("of class Dying: it is deallocating", (void)[Dying new]);
}
