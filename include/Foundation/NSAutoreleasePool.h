// @autoreleasepool as an object, for programs without ARC.
#pragma once

#include <Foundation/NSObject.h>

#ifdef __OBJC__

OBJC_ARC_UNAVAILABLE OBJC_VISIBLE @interface NSAutoreleasePool : NSObject

/// Both add to the thread's innermost pool.
+ (void)addObject:(id)object;
- (void)addObject:(id)object;

/// The same as -release. It also ends the pools that were made after this one.
- (void)drain;

@end

#endif
