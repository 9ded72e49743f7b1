// What an iOS app's template touches as it launches. Nothing is drawn, and no layout here is Apple's.
#pragma once

#include <Foundation/Foundation.h>

@class UIButton, UIEvent, UIFont, UIImage, UIImageView, UILabel, UIScene, UISceneConnectionOptions,
    UIScrollView, UITableView, UITextField, UITouch;

typedef NSEdgeInsets UIEdgeInsets;
#define UIEdgeInsetsMake NSEdgeInsetsMake
#define NSStringFromCGPoint NSStringFromPoint
#define NSStringFromCGSize NSStringFromSize
#define NSStringFromCGRect NSStringFromRect

OBJC_VISIBLE
@interface UIResponder : NSObject
- (void)touchesBegan:(NSSet<UITouch *> *)touches withEvent:(UIEvent *)event;
@end

OBJC_VISIBLE
@interface UIColor : NSObject
@property(class, readonly) UIColor *blackColor, *blueColor, *clearColor, *grayColor, *greenColor,
    *orangeColor, *redColor, *systemBackgroundColor, *whiteColor, *yellowColor;
@end

OBJC_VISIBLE
@interface UIView : UIResponder
@property(nonatomic) CGRect frame;
@property(nonatomic, readonly) CGRect bounds;
@property(nonatomic) NSInteger tag;
@property(nonatomic, strong) UIColor *backgroundColor;
@property(nonatomic, readonly, copy) NSArray<UIView *> *subviews;
- (instancetype)initWithFrame:(CGRect)frame;
- (void)addSubview:(UIView *)view;
@end

OBJC_VISIBLE
@interface UIViewController : UIResponder
/// The first use sends -loadView and -viewDidLoad.
@property(nonatomic, strong) UIView *view;
@property(nonatomic, copy) NSString *title;
- (void)loadView;
- (void)viewDidLoad;
- (void)viewWillAppear:(BOOL)animated;
- (void)viewDidAppear:(BOOL)animated;
- (void)viewWillDisappear:(BOOL)animated;
- (void)viewDidDisappear:(BOOL)animated;
- (void)didReceiveMemoryWarning;
@end

OBJC_VISIBLE
@interface UIWindow : UIView
@property(nonatomic, strong) UIViewController *rootViewController;
- (void)makeKeyAndVisible;
@end

OBJC_VISIBLE
@interface UIScreen : NSObject
@property(class, readonly) UIScreen *mainScreen;
/// Empty, since there is no screen.
@property(nonatomic, readonly) CGRect bounds;
@end

// The template's AppDelegate names these two in a method that is never sent here.
OBJC_VISIBLE
@interface UISceneSession : NSObject
@property(nonatomic, readonly) NSString *role;
@end

OBJC_VISIBLE
@interface UISceneConfiguration : NSObject
@property(nonatomic, readonly) NSString *name;
- (instancetype)initWithName:(NSString *)name sessionRole:(NSString *)role;
@end

@class UIApplication;
typedef NSString *UIApplicationLaunchOptionsKey;

@protocol UIApplicationDelegate <NSObject>
@optional
@property(nonatomic, strong) UIWindow *window;
- (BOOL)application:(UIApplication *)application didFinishLaunchingWithOptions:(NSDictionary *)options;
@end

@protocol UIWindowSceneDelegate <NSObject>
@end

OBJC_VISIBLE
@interface UIApplication : UIResponder
@property(class, readonly) UIApplication *sharedApplication;
@property(nonatomic, strong) id<UIApplicationDelegate> delegate;
@end

/// Launches the delegate, loads the view controller, touches it once if it handles touches, and returns.
FOUNDATION_EXPORT int UIApplicationMain(int count, char *words[], NSString *principal_class,
                                        NSString *delegate_class);
