#include <Foundation/Foundation.h>
#include <malloc/malloc.h>
#include <objc/objc-internal.h>

#include "runtime/bridge.h"
#include "runtime/foundation/root_class.h"

using namespace ivarfit::runtime;

// A class object inherits the root class's instance methods, so only the class methods that differ are here.
@implementation NSObject

+ (void)load {
}

+ (void)initialize {
}

#pragma mark Making and destroying

+ (instancetype)alloc {
  return _objc_rootAlloc(self);
}

+ (instancetype)allocWithZone:(NSZone *)zone {
  return _objc_rootAllocWithZone(self, zone);
}

+ (instancetype)new {
  return objc_alloc_init(self);
}

- (instancetype)init {
  return self;
}

- (void)dealloc {
  _objc_rootDealloc(self);
}

+ (void)dealloc {
}

- (id)copy {
  return [static_cast<id<NSCopying>>(self) copyWithZone:nullptr];
}

- (id)mutableCopy {
  return [static_cast<id<NSMutableCopying>>(self) mutableCopyWithZone:nullptr];
}

+ (id)copyWithZone:(NSZone *)zone {
  return self;
}

+ (id)mutableCopyWithZone:(NSZone *)zone {
  return self;
}

#pragma mark Counting

IVARFIT_COUNTED

// A class that keeps its own count may override either these two or the two after them.
- (BOOL)_tryRetain {
  return _objc_rootTryRetain(self);
}

- (BOOL)_isDeallocating {
  return _objc_rootIsDeallocating(self);
}

- (BOOL)retainWeakReference {
  return [self _tryRetain];
}

- (BOOL)allowsWeakReference {
  return ![self _isDeallocating];
}

IVARFIT_UNCOUNTED(+)

#pragma mark Identity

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

+ (Class)superclass {
  return class_getSuperclass(self);
}

- (NSUInteger)hash {
  return _objc_rootHash(self);
}

+ (NSUInteger)hash {
  return _objc_rootHash(self);
}

- (BOOL)isEqual:(id)other {
  return self == other;
}

- (BOOL)isProxy {
  return NO;
}

- (NSZone *)zone {
  return zone_of(self);
}

- (NSString *)description {
  return describe_instance(self, [self class]);
}

+ (NSString *)description {
  return NSStringFromClass(self);
}

- (NSString *)debugDescription {
  return [self description];
}

+ (NSString *)debugDescription {
  return [self description];
}

#pragma mark Introspection

- (BOOL)isKindOfClass:(Class)cls {
  return is_subclass([self class], cls);
}

+ (BOOL)isKindOfClass:(Class)cls {
  return is_subclass(object_getClass(self), cls);
}

- (BOOL)isMemberOfClass:(Class)cls {
  return [self class] == cls;
}

+ (BOOL)isMemberOfClass:(Class)cls {
  return object_getClass(self) == cls;
}

+ (BOOL)isSubclassOfClass:(Class)cls {
  return is_subclass(self, cls);
}

- (BOOL)conformsToProtocol:(Protocol *)protocol {
  return inherits_protocol([self class], protocol);
}

+ (BOOL)conformsToProtocol:(Protocol *)protocol {
  return inherits_protocol(self, protocol);
}

- (BOOL)respondsToSelector:(SEL)selector {
  return class_respondsToSelector([self class], selector);
}

+ (BOOL)respondsToSelector:(SEL)selector {
  return class_respondsToSelector(object_getClass(self), selector);
}

+ (BOOL)instancesRespondToSelector:(SEL)selector {
  return class_respondsToSelector(self, selector);
}

- (IMP)methodForSelector:(SEL)selector {
  return class_getMethodImplementation(object_getClass(self), required(self, selector));
}

+ (IMP)instanceMethodForSelector:(SEL)selector {
  return class_getMethodImplementation(self, required(self, selector));
}

#pragma mark Messages

IVARFIT_PERFORM_SELECTOR

+ (BOOL)resolveClassMethod:(SEL)selector {
  return NO;
}

+ (BOOL)resolveInstanceMethod:(SEL)selector {
  return NO;
}

- (id)forwardingTargetForSelector:(SEL)selector {
  return nil;
}

- (void)doesNotRecognizeSelector:(SEL)selector {
  report_unrecognized_selector(self, selector);
}

@end
