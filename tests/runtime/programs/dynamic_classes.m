// Classes, methods, properties and protocols made or changed at run time.
#include "check.h"

@interface Base : NSObject {
  int number;
}
@end
@implementation Base
- (long)one {
  return 1;
}
- (long)two {
  return 2;
}
@end

@interface Other : NSObject
@end
@implementation Other
- (long)one {
  return 100;
}
@end

static long three(id self, SEL selector) { return 3; }

static void class_pair(void) {
  CHECK(objc_allocateClassPair([Base class], "Base", 0) == Nil);
  Class cls = objc_allocateClassPair([Base class], "Made", 8);
  CHECK(objc_getClass("Made") == Nil && objc_allocateClassPair(Nil, "Made", 0) == Nil);
  CHECK(class_addIvar(cls, "flag", 1, 0, "c") && class_addIvar(cls, "real", 8, 3, "d"));
  CHECK(class_addIvar(cls, "number", 1, 0, NULL) && !class_addIvar(cls, "flag", 1, 0, "c"));
  CHECK(class_addIvar(cls, "", 0, 0, "") && class_addIvar(cls, NULL, 0, 0, ""));
  CHECK(!class_addIvar(object_getClass(cls), "x", 1, 0, "c") && !class_addIvar(cls, "x", 1UL << 32, 0, "c"));
  class_setIvarLayout(cls, (const uint8_t *)"\x11");
  objc_registerClassPair(cls);

  CHECK(objc_getClass("Made") == cls && !class_addIvar(cls, "late", 1, 0, "c") && !class_getImageName(cls));
  CHECK(ivar_getOffset(class_getInstanceVariable(cls, "flag")) == 12);
  CHECK(ivar_getOffset(class_getInstanceVariable(cls, "real")) == 16);
  CHECK(ivar_getOffset(class_getInstanceVariable(cls, "number")) == 24);
  CHECK_TEXT((const char *)class_getIvarLayout(cls), "\x11");
  CHECK(object_getIndexedIvars(cls) == (char *)cls + 40);

  id object = [cls new];
  CHECK(class_getInstanceSize(cls) == 32 && malloc_size(object) == 32 && [object one] == 1);
  CHECK(class_addMethod(cls, @selector(one), (IMP)three, "q@:") &&
        !class_addMethod(cls, @selector(one), (IMP)three, ""));
  CHECK([object one] == 3);
  CHECK(class_replaceMethod(cls, @selector(two), (IMP)three, "q@:") == NULL && [object two] == 3);
  [object release];

  const objc_property_attribute_t attributes[] = {
      {"T", "d"}, {"N", ""}, {"skipped", NULL}, {"long", "value"}};
  CHECK(class_addProperty(cls, "real", attributes, 4) && !class_addProperty(cls, "real", attributes, 1));
  objc_property_t property = class_getProperty(cls, "real");
  CHECK_TEXT(property_getAttributes(property), "Td,N,\"long\"value");
  class_replaceProperty(cls, "real", attributes, 1);
  CHECK_TEXT(property_getAttributes(property), "Td");
  CHECK(class_addProtocol(cls, @protocol(NSCopying)) && !class_addProtocol(cls, @protocol(NSCopying)));

  __weak id weak_class = cls;
  objc_setAssociatedObject(cls, "key", [[NSObject new] autorelease], OBJC_ASSOCIATION_RETAIN);
  objc_disposeClassPair(cls);
  CHECK(objc_getClass("Made") == Nil && weak_class == nil);
}

static void root_class(void) {
  Class root = objc_allocateClassPair(Nil, "Root", 0);
  class_addMethod(root, @selector(one), (IMP)three, "q@:");
  objc_registerClassPair(root);
  Class meta = object_getClass(root);
  CHECK(class_getInstanceSize(root) == 8 && object_getClass(meta) == meta &&
        class_getSuperclass(meta) == root);
  id object = class_createInstance(root, 0);
  CHECK(malloc_size(object) == 16 && [object one] == 3 && SEND(long, root, @selector(one)) == 3);
  __weak id unsupported = object;
  CHECK(unsupported == nil);
  object_dispose(object);
  objc_disposeClassPair(root);
}

static void changed_methods(void) {
  Class child = objc_allocateClassPair([Base class], "Child", 0);
  objc_registerClassPair(child);
  Class twin = objc_duplicateClass([Base class], "Twin", 0);
  Base *object = [child new], *duplicate = [twin new];
  Method one = class_getInstanceMethod(child, @selector(one)),
         two = class_getInstanceMethod(child, @selector(two));

  CHECK([object one] == 1 && [object two] == 2);
  method_exchangeImplementations(one, two);
  CHECK([object one] == 2 && [object two] == 1 && [duplicate one] == 1 && [duplicate class] == twin);
  method_exchangeImplementations(one, two);
  _objc_flush_caches(Nil);
  CHECK([object one] == 1);
  CHECK(class_setSuperclass(child, [Other class]) == [Base class] && [object one] == 100);
  CHECK(object_setClass(object, [Base class]) == child && [object one] == 1 && !object_setClass(nil, child));

  [object release];
  [duplicate release];
  objc_disposeClassPair(child);
  objc_disposeClassPair(twin);
}

static void protocol(void) {
  Protocol *made = objc_allocateProtocol("Made");
  CHECK(objc_getProtocol("Made") == nil && objc_allocateProtocol("NSObject") == nil);
  protocol_addMethodDescription(made, @selector(one), "q@:", NO, YES);
  protocol_addProtocol(made, @protocol(NSCopying));
  protocol_addProperty(made, "size", &(objc_property_attribute_t){"T", "i"}, 1, YES, YES);
  objc_registerProtocol(made);
  CHECK(objc_getProtocol("Made") == made && protocol_conformsToProtocol(made, @protocol(NSCopying)));
  CHECK_TEXT(protocol_getMethodDescription(made, @selector(one), NO, YES).types, "q@:");
  CHECK_TEXT(property_getAttributes(protocol_getProperty(made, "size", YES, YES)), "Ti");
}

static objc_hook_getClass next_hook;

static BOOL supply_alias(const char *name, Class *result) {
  if (strcmp(name, "Alias") != 0) return next_hook(name, result);
  *result = [Base class];
  return YES;
}

int main(void) {
  CHECK_NO_LEAK(class_pair);
  CHECK_NO_LEAK(root_class);
  CHECK_NO_LEAK(changed_methods);
  protocol();
  objc_setHook_getClass(supply_alias, &next_hook);
  CHECK(objc_getClass("Alias") == [Base class] && objc_getClass("Nobody") == Nil);
}
