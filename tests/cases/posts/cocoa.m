#import <Cocoa/Cocoa.h>
#import <objc/runtime.h>

@interface Shape : NSObject { NSRect frame; BOOL filled; }
@end
@implementation Shape
@end

@interface AppDelegate : NSObject <NSApplicationDelegate>
@property (strong) IBOutlet NSWindow *window;
@end
@implementation AppDelegate
- (void)applicationDidFinishLaunching:(NSNotification *)aNotification {
    unsigned count = 0;
    Ivar *ivars = class_copyIvarList([Shape class], &count);
    NSMutableDictionary *offsets = [NSMutableDictionary dictionary];
    for (unsigned i = 0; i < count; i++) offsets[@(ivar_getName(ivars[i]))] = @(ivar_getOffset(ivars[i]));
    free(ivars);
    NSLog(@"%zu %@", class_getInstanceSize([Shape class]), offsets);
}
@end

int main(int argc, const char * argv[]) {
    return NSApplicationMain(argc, argv);
}
