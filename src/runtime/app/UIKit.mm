#include <UIKit/UIKit.h>
#include <ivarfit/stand_in.h>

#include "runtime/app/launch.h"

using namespace ivarfit::runtime;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
#define IVARFIT_STAND_IN(name) @interface name () <IvarfitStandIn> @end
IVARFIT_STAND_IN(UIResponder) IVARFIT_STAND_IN(UIColor) IVARFIT_STAND_IN(UIView) IVARFIT_STAND_IN(UIViewController)
IVARFIT_STAND_IN(UIWindow) IVARFIT_STAND_IN(UIScreen) IVARFIT_STAND_IN(UISceneSession)
IVARFIT_STAND_IN(UISceneConfiguration) IVARFIT_STAND_IN(UIApplication)

#define IVARFIT_SHARED(Type, name) + (Type *)name { static Type *shared = [Type new]; return shared; }
// NOLINTEND(bugprone-macro-parentheses)

@implementation UIColor
IVARFIT_SHARED(UIColor, blackColor) IVARFIT_SHARED(UIColor, blueColor) IVARFIT_SHARED(UIColor, clearColor)
IVARFIT_SHARED(UIColor, grayColor) IVARFIT_SHARED(UIColor, greenColor) IVARFIT_SHARED(UIColor, orangeColor)
IVARFIT_SHARED(UIColor, redColor) IVARFIT_SHARED(UIColor, systemBackgroundColor)
IVARFIT_SHARED(UIColor, whiteColor) IVARFIT_SHARED(UIColor, yellowColor)
@end

@implementation UIScreen
IVARFIT_SHARED(UIScreen, mainScreen)
@end

@implementation UIApplication
IVARFIT_SHARED(UIApplication, sharedApplication)
@end
// clang-format on

@implementation UIResponder

- (void)touchesBegan:(NSSet<UITouch *> *)touches withEvent:(UIEvent *)event {
}

@end

@implementation UIView

- (instancetype)init {
  return [self initWithFrame:CGRectZero];
}

- (instancetype)initWithFrame:(CGRect)frame {
  self = [super init];
  _frame = frame;
  _subviews = @[];
  return self;
}

- (CGRect)bounds {
  return {CGPointZero, _frame.size};
}

- (void)addSubview:(UIView *)view {
  if (view != nil) _subviews = [_subviews arrayByAddingObject:view];
}

@end

@implementation UIViewController

- (UIView *)view {
  if (_view != nil) return _view;
  [self loadView];
  // Otherwise -viewDidLoad would come back here for ever.
  if (_view == nil) _view = [UIView new];
  [self viewDidLoad];
  return _view;
}

- (void)loadView {
  _view = [UIView new];
}

- (void)viewDidLoad {
}

- (void)viewWillAppear:(BOOL)animated {
}

- (void)viewDidAppear:(BOOL)animated {
}

- (void)viewWillDisappear:(BOOL)animated {
}

- (void)viewDidDisappear:(BOOL)animated {
}

- (void)didReceiveMemoryWarning {
}

@end

@implementation UIWindow

- (void)makeKeyAndVisible {
  (void)_rootViewController.view;
}

@end

@implementation UISceneSession
@end

@implementation UISceneConfiguration

- (instancetype)initWithName:(NSString *)name sessionRole:(NSString *)role {
  self = [super init];
  _name = [name copy];
  return self;
}

@end

int UIApplicationMain(int /*count*/, char * /*words*/[], NSString * /*principal_class*/,
                      NSString *delegate_class) {
  @autoreleasepool {
    UIApplication *application = UIApplication.sharedApplication;
    id<UIApplicationDelegate> delegate = application.delegate = [NSClassFromString(delegate_class) new];
    if ([delegate respondsToSelector:@selector(application:didFinishLaunchingWithOptions:)]) {
      announce("launching", delegate);
      [delegate application:application didFinishLaunchingWithOptions:nil];
    }

    UIWindow *window = [delegate respondsToSelector:@selector(window)] ? delegate.window : nil;
    UIViewController *controller = window.rootViewController;
    if (controller == nil) controller = first_controller([UIViewController class]);
    if (controller == nil) return 0;
    announce("loading the view of", controller);
    (void)controller.view;
    [controller viewWillAppear:NO];
    [controller viewDidAppear:NO];

    SEL touch = @selector(touchesBegan:withEvent:);
    if ([controller methodForSelector:touch] != [UIResponder instanceMethodForSelector:touch]) {
      announce("sending one touch to", controller);
      [controller touchesBegan:nil withEvent:nil];
    }
  }
  return 0;
}
