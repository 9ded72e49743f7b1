// What a Mac app's template touches as it launches. Nothing is drawn, and no layout here is Apple's.
#pragma once

#include <Foundation/Foundation.h>

// Foundation's is absent, so the delegate is given nil.
#define NSNotification IvarfitNotification
@class NSNotification;
@class NSButton, NSColor, NSEvent, NSImage, NSImageView, NSTextField;

OBJC_VISIBLE
@interface NSResponder : NSObject
@end

OBJC_VISIBLE
@interface NSView : NSResponder
@property(nonatomic) NSRect frame;
- (instancetype)initWithFrame:(NSRect)frame;
@end

OBJC_VISIBLE
@interface NSWindow : NSResponder
@end

OBJC_VISIBLE
@interface NSViewController : NSResponder
@property(nonatomic, strong) NSView *view;
@property(nonatomic, strong) id representedObject;
- (void)viewDidLoad;
- (void)viewWillAppear;
- (void)viewDidAppear;
@end

OBJC_VISIBLE
@interface NSApplication : NSResponder
@property(class, readonly) NSApplication *sharedApplication;
@end

@protocol NSApplicationDelegate <NSObject>
@optional
- (void)applicationDidFinishLaunching:(NSNotification *)notification;
@end

/// Launches AppDelegate, loads the view controller, and returns.
FOUNDATION_EXPORT int NSApplicationMain(int count, const char *words[]);
