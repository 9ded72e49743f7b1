#import <Foundation/Foundation.h>

@interface Shape : NSObject
@property(nonatomic) BOOL hidden;
@end
