// The class of protocol objects. Inspect them with the protocol_ functions of <objc/runtime.h>.
#pragma once

#include <objc/NSObject.h>

#ifdef __OBJC__

OBJC_VISIBLE
@interface Protocol : NSObject
@end

#endif
