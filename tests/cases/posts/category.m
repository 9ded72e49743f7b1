#import <Foundation/Foundation.h>
#import "Person+Tag.h"

@interface Person : NSObject
@property (nonatomic) int age;
@end

@interface Person (Tag)
@property (nonatomic, strong) NSNumber *tag;
@end
@implementation Person (Tag)
- (void)setTag:(NSNumber *)tag { objc_setAssociatedObject(self, @selector(tag), tag, OBJC_ASSOCIATION_RETAIN_NONATOMIC); }
- (NSNumber *)tag { return objc_getAssociatedObject(self, _cmd); }
@end

Person *person = Person.new;
person.tag = @7;
[person setValue:@18 forKey:@"_age"];
void (^report)(NSString *) = ^(NSString *label) {
    NSLog(@"%@: %@ %d %zu", label, person.tag, person.age, class_getInstanceSize(person.class));
};
report(NSStringFromClass([report class]));
