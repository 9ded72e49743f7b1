#import "Shape.h"

@interface Circle : Shape
@property(nonatomic) CGFloat radius;
@property(nonatomic) BOOL filled;
@end

@implementation Circle
@end
