// Compiled classes, categories and protocols, as the runtime describes them.
#include "check.h"

@protocol Named <NSObject>
@property(nonatomic, copy) NSString *name;
@property(class, readonly) int population;
@optional
+ (void)describe:(NSString *)text;
@end

@protocol Extra
@end

@interface Person : NSObject <Named> {
  char initial;
  CGPoint home;
}
@property(nonatomic, copy) NSString *name;
- (int)overridden;
@end
@implementation Person
+ (int)population {
  return 1;
}
- (int)overridden {
  return 1;
}
- (CGPoint)move:(const char *)how by:(NSRange *)range with:(void (^)(int))block {
  return home;
}
@end

@interface Person (Extras) <Extra>
@property(readonly) int extra;
@end
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Person (Extras)
- (int)overridden {
  return 2;
}
- (int)extra {
  return 3;
}
@end

@interface Child : Person
@end
@implementation Child
@end

static void classes(void) {
  Class meta = objc_getMetaClass("Person");
  CHECK(objc_getClass("Person") == [Person class] && objc_getClass("Nobody") == Nil && !objc_getClass(NULL));
  CHECK(class_isMetaClass(meta) && !class_isMetaClass([Person class]) && !class_isMetaClass(Nil));
  CHECK(object_getClass(meta) == object_getClass([NSObject class]));
  CHECK(class_getSuperclass(class_getSuperclass(meta)) == [NSObject class]);
  CHECK(object_isClass(meta) && !object_isClass(@"") && !object_isClass(nil));
  CHECK_TEXT(class_getName(Nil), "nil");
  CHECK_TEXT(object_getClassName(nil), "nil");
  CHECK([[NSObject class] isKindOfClass:[NSObject class]] && ![[Person class] isKindOfClass:[Person class]]);
  CHECK([Child isSubclassOfClass:[Person class]] && [Child superclass] == [Person class]);
  CHECK_STOPS("class 'Nobody' is required", objc_getRequiredClass("Nobody"));

  unsigned count = 0;
  Class *all = objc_copyClassList(&count);
  CHECK(count == (unsigned)objc_getClassList(NULL, 0) && all[count] == Nil &&
        all[count - 1] == [Child class]);
  free(all);
  const char **names = objc_copyClassNamesForImage(class_getImageName([Child class]), &count);
  CHECK(count == 2 && strcmp(names[0], "Person") == 0);
  free(names);
  free(objc_copyImageNames(&count));
  CHECK(count == 2);
  objc_enumerateClasses(NULL, "Ch", @protocol(Named), [Person class], ^(Class cls, BOOL *stop) {
    note(class_getName(cls));
  });
  CHECK_EVENTS("Child");
}

static void ivars(void) {
  unsigned count = 9;
  CHECK(class_copyIvarList([Child class], &count) == NULL && count == 0);
  Ivar *list = class_copyIvarList([Person class], &count);
  CHECK(count == 3 && list[3] == NULL && ivar_getOffset(list[1]) == 16);
  CHECK_TEXT(ivar_getTypeEncoding(list[1]), "{CGPoint=\"x\"d\"y\"d}");
  CHECK(class_getInstanceVariable([Child class], "_name") == list[2]);
  free(list);
  CHECK(!class_getInstanceVariable(Nil, "x") && !class_getInstanceVariable([Child class], NULL));
  CHECK(ivar_getName(NULL) == NULL && ivar_getOffset(NULL) == 0);

  Child *child = [[Child new] autorelease];
  void *value = NULL;
  CHECK(object_setInstanceVariable(child, "_name", @"Ada") &&
        object_getInstanceVariable(child, "_name", &value));
  CHECK(value == child.name && !object_getInstanceVariable(child, "absent", &value) && value == NULL);
}

static void methods(void) {
  CHECK([[[Child new] autorelease] overridden] == 2);
  unsigned count = 0;
  Method *list = class_copyMethodList([Person class], &count);
  CHECK(count == 6 && list[0] == class_getInstanceMethod([Child class], @selector(overridden)));
  free(list);
  CHECK(class_getClassMethod([Child class], @selector(population)) &&
        !class_getClassMethod(Nil, @selector(new)));
  CHECK(!class_respondsToSelector(Nil, @selector(new)) &&
        !class_getMethodImplementation([Child class], NULL));

  Method method = class_getInstanceMethod([Person class], @selector(move:by:with:));
  CHECK(method_getNumberOfArguments(method) == 5 && method_getNumberOfArguments(NULL) == 0);
  const char *const expected[] = {"@", ":", "r*", "^{_NSRange=QQ}", "@?", ""};
  char type[32];
  for (unsigned index = 0; index < 6; ++index) {
    method_getArgumentType(method, index, type, sizeof type);
    CHECK_TEXT(type, expected[index]);
  }
  char *result = method_copyReturnType(method);
  CHECK_TEXT(result, "{CGPoint=dd}");
  free(result);
  CHECK(method_copyArgumentType(method, 5) == NULL &&
        method_getDescription(method)->name == method_getName(method));

  CHECK(sel_registerName("extra") == @selector(extra) && sel_isMapped(@selector(extra)) &&
        !sel_isMapped((SEL) "extra"));
  CHECK_TEXT(sel_getName(NULL), "<null selector>");
}

static void properties(void) {
  objc_property_t name = class_getProperty([Child class], "name");
  CHECK_TEXT(property_getAttributes(name), "T@\"NSString\",C,N,V_name");
  unsigned count = 0;
  objc_property_attribute_t *attributes = property_copyAttributeList(name, &count);
  CHECK(count == 4 && attributes[4].name == NULL);
  CHECK_TEXT(attributes[0].value, "@\"NSString\"");
  CHECK_TEXT(attributes[1].name, "C");
  CHECK_TEXT(attributes[1].value, "");
  free(attributes);
  char *ivar = property_copyAttributeValue(name, "V");
  CHECK_TEXT(ivar, "_name");
  free(ivar);
  CHECK(property_copyAttributeValue(name, "W") == NULL && property_copyAttributeList(NULL, &count) == NULL &&
        !count);
  CHECK(class_getProperty([Person class], "extra") &&
        class_getProperty(objc_getMetaClass("Person"), "population"));
}

static void protocols(void) {
  Protocol *named = @protocol(Named);
  CHECK(objc_getProtocol("Named") == named && objc_getProtocol("NSObject") == @protocol(NSObject));
  CHECK(class_conformsToProtocol([Person class], @protocol(Extra)) &&
        !class_conformsToProtocol([Child class], named));
  CHECK([Child conformsToProtocol:named] && protocol_conformsToProtocol(named, @protocol(NSObject)));
  CHECK(!protocol_conformsToProtocol(@protocol(NSObject), named) && !protocol_conformsToProtocol(named, nil));
  CHECK(protocol_getMethodDescription(named, @selector(hash), YES, YES).name == @selector(hash));
  CHECK(protocol_getMethodDescription(named, @selector(describe:), YES, NO).name == NULL);
  CHECK_TEXT(protocol_getMethodDescription(named, @selector(describe:), NO, NO).types, "v24@0:8@16");
  CHECK_TEXT(_protocol_getMethodTypeEncoding(named, @selector(describe:), NO, NO), "v24@0:8@\"NSString\"16");
  CHECK(protocol_getProperty(named, "population", YES, NO) &&
        !protocol_getProperty(named, "population", YES, YES));
  unsigned count = 0;
  free(protocol_copyMethodDescriptionList(named, YES, YES, &count));
  CHECK(count == 2);
  free(class_copyProtocolList([Person class], &count));
  CHECK(count == 2);
  CHECK_TEXT(object_getClassName(named), "Protocol");
}

int main(void) {
  CHECK_NO_LEAK(classes);
  CHECK_NO_LEAK(ivars);
  CHECK_NO_LEAK(methods);
  CHECK_NO_LEAK(properties);
  CHECK_NO_LEAK(protocols);
}
