#pragma once

#include <objc/objc.h>

#ifdef __OBJC__

/// Marks a class that has the name of one of Apple's, but ivars of its own. The runtime says so when a
/// program asks for its size, or a subclass's.
@protocol IvarfitStandIn
@end

#endif
