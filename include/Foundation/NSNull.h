// What stands for nil in a collection.
#pragma once

#include <Foundation/NSObject.h>

#ifdef __OBJC__

OBJC_VISIBLE
@interface NSNull : NSObject <NSCopying>
+ (NSNull *)null;
@end

#endif
