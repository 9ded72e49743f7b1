#import <Foundation/Foundation.h>
#import <malloc/malloc.h>
#import <objc/runtime.h>

#import "teacher.m"

int main(void) {
  Teacher *teacher = [Teacher new];
  printf("sizeof %zu, class_getInstanceSize %zu, malloc_size %zu\n", sizeof(teacher),
         class_getInstanceSize([Teacher class]), malloc_size((__bridge const void *)teacher));
  return 0;
}
