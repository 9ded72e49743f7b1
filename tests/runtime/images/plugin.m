// Loaded with dlopen. It subclasses a class of the executable's, and overrides a method of the library's.
#include "Base.h"

@interface Plugin : Middle {
  char last;
}
@end
@implementation Plugin
+ (void)load {
  strcat(load_events, "plugin ");
}
@end

@implementation Base (Plugin)
- (NSString *)description {
  return @"from the plugin";
}
@end
