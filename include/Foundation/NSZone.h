// Foundation's names for making an object and counting its references by hand.
#pragma once

#include <Foundation/NSObject.h>

#ifdef __OBJC__

FOUNDATION_EXPORT NSZone *NSDefaultMallocZone(void);

/// Ignores the zone, as +allocWithZone: does.
FOUNDATION_EXPORT id NSAllocateObject(Class cls, NSUInteger extra_bytes, NSZone *zone) OBJC_ARC_UNAVAILABLE;
FOUNDATION_EXPORT void NSDeallocateObject(id object) OBJC_ARC_UNAVAILABLE;

/// The references beyond the first.
FOUNDATION_EXPORT NSUInteger NSExtraRefCount(id object) OBJC_ARC_UNAVAILABLE;
FOUNDATION_EXPORT void NSIncrementExtraRefCount(id object) OBJC_ARC_UNAVAILABLE;
/// Whether the caller must now send -dealloc.
FOUNDATION_EXPORT BOOL NSDecrementExtraRefCountWasZero(id object) OBJC_ARC_UNAVAILABLE;

#endif
