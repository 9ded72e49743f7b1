// The library's public header. The class has more ivars than it shows, so its subclasses must slide.
#pragma once

#include <Foundation/Foundation.h>

/// What has happened during loading, in order.
extern char load_events[];

@protocol Shared
@end

@interface Base : NSObject {
 @public
  int visible;
}
- (void)fillHiddenIvars;
- (BOOL)hiddenIvarsAreWhole;
+ (Protocol *)sharedProtocol;
@end

/// Defined in the executable.
@interface Middle : Base {
 @public
  int number;
  double real;
}
@end
