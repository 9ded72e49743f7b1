// LGPerson.h
#import <Foundation/Foundation.h>
NS_ASSUME_NONNULL_BEGIN
@interface LGPerson : NSObject
@property (nonatomic, copy) NSString *name;
@property (nonatomic, copy) NSString *nickName;
@property (nonatomic, assign) int age;
@property (nonatomic, assign) long height;
@property (nonatomic) char c1;
- (void)saySomething;
@end
NS_ASSUME_NONNULL_END

// LGPerson.m
#import "LGPerson.h"
@implementation LGPerson
- (void)saySomething { NSLog(@"%s", __func__); }
@end

// main.m
#import "LGPerson.h"
#import "LGTeacher.h"
int main(int argc, const char * argv[]) {
    @autoreleasepool {
        LGPerson *person = [LGPerson alloc];
        person.name = @"小明";
        [person saySomething];
        NSLog(@"对象类型的内存大小:%lu", sizeof(person));
        NSLog(@"对象实际的内存大小:%lu", class_getInstanceSize([person class]));
        NSLog(@"系统分配的内存大小:%lu", malloc_size((__bridge const void *)(person)));
    }
    return 0;
}
