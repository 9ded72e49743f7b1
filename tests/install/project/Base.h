#import <Foundation/Foundation.h>

@interface Base : NSObject
@end
