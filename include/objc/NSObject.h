// The root class.
#pragma once

#include <objc/NSObjCRuntime.h>
#include <objc/objc.h>

#ifdef __OBJC__

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name appears in method encodings.
struct _NSZone;
@class NSString, Protocol;

@protocol NSObject

@property(readonly) NSUInteger hash;
@property(readonly) Class superclass;
@property(readonly, copy) NSString *description;

- (BOOL)isEqual:(id)other;
- (Class)class;
- (instancetype)self;
- (BOOL)isProxy;

- (BOOL)isKindOfClass:(Class)cls;
- (BOOL)isMemberOfClass:(Class)cls;
- (BOOL)conformsToProtocol:(Protocol *)protocol;
- (BOOL)respondsToSelector:(SEL)selector;

- (id)performSelector:(SEL)selector;
- (id)performSelector:(SEL)selector withObject:(id)argument;
- (id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second;

- (instancetype)retain OBJC_ARC_UNAVAILABLE;
- (oneway void)release OBJC_ARC_UNAVAILABLE;
- (instancetype)autorelease OBJC_ARC_UNAVAILABLE;
- (NSUInteger)retainCount OBJC_ARC_UNAVAILABLE;
- (struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

@optional
@property(readonly, copy) NSString *debugDescription;

@end

/// Clang knows this class by name and assumes that it is exactly one word long.
OBJC_ROOT_CLASS OBJC_VISIBLE @interface NSObject<NSObject> { Class isa; }

+ (void)load;
+ (void)initialize;

+ (instancetype)alloc;
+ (instancetype)allocWithZone:(struct _NSZone *)zone;
+ (instancetype)new;
- (instancetype)init NS_DESIGNATED_INITIALIZER;
- (void)dealloc;

/// These send -copyWithZone: and -mutableCopyWithZone:, which a subclass must supply.
- (id)copy;
- (id)mutableCopy;
+ (id)copyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;
+ (id)mutableCopyWithZone:(struct _NSZone *)zone OBJC_ARC_UNAVAILABLE;

+ (Class)class;
+ (Class)superclass;
+ (NSUInteger)hash;
+ (NSString *)description;
+ (NSString *)debugDescription;
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
- (IMP)methodForSelector:(SEL)selector;

/// A message with no method goes to these in turn. The last one stops the program.
+ (BOOL)resolveClassMethod:(SEL)selector;
+ (BOOL)resolveInstanceMethod:(SEL)selector;
- (id)forwardingTargetForSelector:(SEL)selector;
- (void)doesNotRecognizeSelector:(SEL)selector;

/// A class that keeps its own retain count overrides these to support weak references.
- (BOOL)allowsWeakReference;
- (BOOL)retainWeakReference;

@end

#endif
