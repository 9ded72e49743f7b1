#include "Base.h"

#include <objc/runtime.h>

char load_events[128];

@implementation Base {
  char hidden[13];
}

+ (void)load {
  // The executable's constructors have not run, but its classes and categories are already there.
  const BOOL sees_executable =
      objc_getClass("Middle") && class_respondsToSelector(self, @selector(fromExecutable));
  strcat(load_events, sees_executable ? "base " : "base-alone ");
}

- (void)fillHiddenIvars {
  memset(hidden, 'h', sizeof hidden);
}

- (BOOL)hiddenIvarsAreWhole {
  return memcmp(hidden, "hhhhhhhhhhhhh", sizeof hidden) == 0;
}

+ (Protocol *)sharedProtocol {
  return @protocol(Shared);
}

@end
