struct NSObject_IMPL {
    Class isa; // 8个字节
};

struct Student_IMPL {
    struct NSObject_IMPL NSObject_IVARS;
    int _no;
    int _age;
};

@interface NSObject <NSObject> {
    Class isa;
}
@end

@interface Student : NSObject
{
    @public
    int _no;
    int _age;
}
@end

Student *stu = [[Student alloc] init];
stu->_no = 4;
stu->_age = 5;
// 转成结构体
struct Student_IMPL *stuImpl = (__bridge struct Student_IMPL *)stu;
NSLog(@"no is %d, age is %d", stuImpl->_no, stuImpl->_age);
NSLog(@"%zd %zd", class_getInstanceSize([Student class]), malloc_size((__bridge const void *)stu));

// 再试一次
NSObject *stu = [[NSObject alloc] init];
NSLog(@"%zd %zd", class_getInstanceSize([stu class]), malloc_size((__bridge const void *)stu));
