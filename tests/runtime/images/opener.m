// Its +load opens the plug-in, whose own +load must wait.
#include <dlfcn.h>

#include "Base.h"

@interface Opener : NSObject
@end
@implementation Opener
+ (void)load {
  dlclose(dlopen(getenv("PLUGIN"), RTLD_NOW));
  strcat(load_events, "opener ");
}
@end
