// The second root class. There is no NSInvocation: forward with -forwardingTargetForSelector:.
#pragma once

#include <Foundation/NSObject.h>

#ifdef __OBJC__

NS_ROOT_CLASS OBJC_VISIBLE @interface NSProxy<NSObject> { Class isa; }

/// It has no -init.
+ (id)alloc;
+ (id)allocWithZone:(NSZone *)zone;
- (void)dealloc;

+ (Class)class;
+ (BOOL)respondsToSelector:(SEL)selector;

- (BOOL)allowsWeakReference;
- (BOOL)retainWeakReference;

@end

#endif
