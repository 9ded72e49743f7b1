#import "Shape.h"

@implementation Shape
@end
