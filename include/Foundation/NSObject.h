// The protocols that the language itself relies on, and the bridges out of ARC.
#pragma once

#include <Foundation/NSObjCRuntime.h>
#include <objc/NSObject.h>

/// Any object, as a pointer that ARC does not manage.
typedef const void *CFTypeRef;

FOUNDATION_EXPORT CFTypeRef CFRetain(CFTypeRef object);
FOUNDATION_EXPORT void CFRelease(CFTypeRef object);
FOUNDATION_EXPORT CFTypeRef CFAutorelease(CFTypeRef object);
/// The way to read a retain count under ARC.
FOUNDATION_EXPORT CFIndex CFGetRetainCount(CFTypeRef object);

#ifdef __OBJC__

typedef struct _NSZone NSZone;

@protocol NSCopying
- (id)copyWithZone:(NSZone *)zone;
@end

@protocol NSMutableCopying
- (id)mutableCopyWithZone:(NSZone *)zone;
@end

typedef struct {
  unsigned long state;
  id __unsafe_unretained *itemsPtr;
  unsigned long *mutationsPtr;
  unsigned long extra[5];
} NSFastEnumerationState;

/// What a for-in loop sends.
@protocol NSFastEnumeration
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id __unsafe_unretained[])buffer
                                    count:(NSUInteger)capacity;
@end

#if __has_feature(objc_arc)
NS_INLINE CFTypeRef CFBridgingRetain(id object) { return (__bridge_retained CFTypeRef)object; }
NS_INLINE id CFBridgingRelease(CFTypeRef object) { return (__bridge_transfer id)object; }
#else
NS_INLINE CFTypeRef CFBridgingRetain(id object) { return (CFTypeRef)[object retain]; }
NS_INLINE id CFBridgingRelease(CFTypeRef object) { return [(id)object autorelease]; }
#endif

#endif
