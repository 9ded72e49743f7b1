#include <AppKit/AppKit.h>
#include <ivarfit/stand_in.h>

#include "runtime/app/launch.h"

using namespace ivarfit::runtime;

@interface NSResponder () <IvarfitStandIn>
@end
@interface NSView () <IvarfitStandIn>
@end
@interface NSViewController () <IvarfitStandIn>
@end

@implementation NSResponder
@end

@implementation NSView

- (instancetype)initWithFrame:(NSRect)frame {
  self = [super init];
  _frame = frame;
  return self;
}

@end

@implementation NSWindow
@end

@implementation NSViewController

- (NSView *)view {
  if (_view != nil) return _view;
  _view = [NSView new];
  [self viewDidLoad];
  return _view;
}

- (void)viewDidLoad {
}

- (void)viewWillAppear {
}

- (void)viewDidAppear {
}

@end

@implementation NSApplication

+ (NSApplication *)sharedApplication {
  static NSApplication *shared = [NSApplication new];
  return shared;
}

@end

int NSApplicationMain(int /*count*/, const char * /*words*/[]) {
  @autoreleasepool {
    // A storyboard's controller loads before the app has finished launching.
    if (NSViewController *controller = first_controller([NSViewController class])) {
      announce("loading the view of", controller);
      (void)controller.view;
      [controller viewWillAppear];
      [controller viewDidAppear];
    }
    static id<NSApplicationDelegate> delegate = [objc_lookUpClass("AppDelegate") new];
    if ([delegate respondsToSelector:@selector(applicationDidFinishLaunching:)]) {
      announce("launching", delegate);
      [delegate applicationDidFinishLaunching:nil];
    }
  }
  return 0;
}
