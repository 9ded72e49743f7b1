#import <Foundation/Foundation.h>

@interface Teacher : NSObject
@property(nonatomic, copy) NSString *name;
@property(nonatomic) int age;
@property(nonatomic) long height;
@property(nonatomic, strong) NSString *hobby;
@end

@implementation Teacher
@end
