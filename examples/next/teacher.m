#import <Foundation/Foundation.h>

@interface Teacher : NSObject
@property(nonatomic, copy) NSString *name;
@property(nonatomic) int age;
@property(nonatomic) long height;
@property(nonatomic, strong) NSString *hobby;
@property(nonatomic, copy) NSString *email;
@property(nonatomic, copy) NSString *phone;
@end

@implementation Teacher
@end
