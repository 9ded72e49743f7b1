#import <OBJC/runtime.h>

struct Box_IMPL {
    Class isa;
    int _width, _height, _depth;
}

@interface Box : NSObject
{
    @public
    int _width, _height;
}
@property int depth;

Box *box = [Box new];
NSLog(@"%zu %zu %zu", sizeof(struct Box_IMPL), class_getInstanceSize([Box class]), malloc_size((__bridge void *)box));
