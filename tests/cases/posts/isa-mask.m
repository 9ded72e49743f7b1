#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#define ISA_MASK 0x0000000ffffffff8ULL

@interface Person : NSObject
@end
@implementation Person
@end

int main() {
    Person *p = [Person new];
    uintptr_t isa = *(uintptr_t *)(__bridge void *)p;
    NSLog(@"nonpointer %lu, class %@", isa & 1, (__bridge Class)(void *)(isa & ISA_MASK));
}
