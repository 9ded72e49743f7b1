#import "Base.h"

@implementation Base {
  // Hidden from the subclass, so its size is right only if both images were registered.
  long _hidden[3];
}
@end
