#include <Foundation/Foundation.h>
#include <objc/objc-internal.h>

#include "runtime/foundation/root_class.h"

using namespace ivarfit::runtime;

namespace {

/// A proxy answers questions about its kind on behalf of its target. Nil if it has none.
id target_of(id proxy, SEL selector) {
  if (!class_respondsToSelector(object_getClass(proxy), @selector(forwardingTargetForSelector:))) return nil;
  id target = [proxy forwardingTargetForSelector:selector];
  return target == proxy ? nil : target;
}

}  // namespace

@implementation NSProxy

+ (void)initialize {
}

+ (id)alloc {
  return _objc_rootAlloc(self);
}

+ (id)allocWithZone:(NSZone *)zone {
  return _objc_rootAllocWithZone(self, zone);
}

- (void)dealloc {
  _objc_rootDealloc(self);
}

IVARFIT_COUNTED

- (BOOL)retainWeakReference {
  return object_isClass(self) || _objc_rootTryRetain(self);
}

- (BOOL)allowsWeakReference {
  return !_objc_rootIsDeallocating(self);
}

IVARFIT_UNCOUNTED(+)

- (instancetype)self {
  return self;
}

- (Class)class {
  return object_getClass(self);
}

+ (Class)class {
  return self;
}

- (Class)superclass {
  return class_getSuperclass([self class]);
}

- (NSUInteger)hash {
  return _objc_rootHash(self);
}

- (BOOL)isEqual:(id)other {
  return self == other;
}

- (BOOL)isProxy {
  return YES;
}

- (NSZone *)zone {
  return zone_of(self);
}

- (NSString *)description {
  return describe_instance(self, object_getClass(self));
}

+ (NSString *)description {
  return NSStringFromClass(self);
}

- (NSString *)debugDescription {
  return [self description];
}

- (BOOL)isKindOfClass:(Class)cls {
  id target = target_of(self, _cmd);
  return target != nil ? [target isKindOfClass:cls] : is_subclass(object_getClass(self), cls);
}

- (BOOL)isMemberOfClass:(Class)cls {
  id target = target_of(self, _cmd);
  return target != nil ? [target isMemberOfClass:cls] : object_getClass(self) == cls;
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
  id target = target_of(self, _cmd);
  return target != nil ? [target conformsToProtocol:protocol] : inherits_protocol([self class], protocol);
}

- (BOOL)respondsToSelector:(SEL)selector {
  return class_respondsToSelector(object_getClass(self), selector) ||
         [target_of(self, selector) respondsToSelector:selector];
}

+ (BOOL)isSubclassOfClass:(Class)cls {
  return is_subclass(self, cls);
}

+ (BOOL)respondsToSelector:(SEL)selector {
  return class_respondsToSelector(object_getClass(self), selector);
}

IVARFIT_PERFORM_SELECTOR

@end
