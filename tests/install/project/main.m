#import <malloc/malloc.h>
#import <objc/runtime.h>
#import <stdio.h>

#import "Base.h"

@interface Derived : Base
@property(nonatomic) int age;
@end

@implementation Derived
@end

int main(void) {
  Derived *object = [Derived new];
  printf("%zu %zu\n", class_getInstanceSize([Derived class]), malloc_size((__bridge const void *)object));
}
