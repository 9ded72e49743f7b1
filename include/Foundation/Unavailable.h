// The rest of Foundation, declared only so that using it is an error that explains itself.
#pragma once

#include <Foundation/NSString.h>

#ifdef __OBJC__

#define IVARFIT_ABSENT                                                                                      \
  __attribute__((unavailable("not part of ivarfit's Foundation, which has little beyond strings, numbers, " \
                             "arrays and dictionaries")))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.

// clang-format off

// A pointer costs the same whatever it points to, so ivars and properties may name these classes. Making an
// instance is an error: from the compiler for the common methods, and otherwise from the linker, by way of
// a script that the build makes from this list.
#define IVARFIT_POINTER_ONLY(name, parameters, parent, ...) \
  @interface name parameters : parent                       \
  + (instancetype)alloc IVARFIT_ABSENT;                     \
  + (instancetype)new IVARFIT_ABSENT;                       \
  __VA_ARGS__                                               \
  @end

#define IVARFIT_ABSENT_CLASS(name) IVARFIT_ABSENT @interface name : NSObject @end

// NOLINTEND(bugprone-macro-parentheses)

#define IVARFIT_FACTORY(...) + (instancetype)__VA_ARGS__ IVARFIT_ABSENT;

IVARFIT_POINTER_ONLY(NSSet, <__covariant Element>, NSObject,
  IVARFIT_FACTORY(set)
  IVARFIT_FACTORY(setWithArray:(id)array)
  IVARFIT_FACTORY(setWithObject:(id)object)
  IVARFIT_FACTORY(setWithObjects:(id)first, ...))
IVARFIT_POINTER_ONLY(NSData, , NSObject,
  IVARFIT_FACTORY(data)
  IVARFIT_FACTORY(dataWithBytes:(const void *)bytes length:(NSUInteger)length))
IVARFIT_POINTER_ONLY(NSDate, , NSObject,
  IVARFIT_FACTORY(date)
  IVARFIT_FACTORY(dateWithTimeIntervalSinceNow:(NSTimeInterval)seconds))
IVARFIT_POINTER_ONLY(NSURL, , NSObject,
  IVARFIT_FACTORY(URLWithString:(NSString *)text)
  IVARFIT_FACTORY(fileURLWithPath:(NSString *)path))
IVARFIT_POINTER_ONLY(NSError, , NSObject,
  IVARFIT_FACTORY(errorWithDomain:(NSString *)domain code:(NSInteger)code userInfo:(id)info))
IVARFIT_POINTER_ONLY(NSMutableSet, <Element>, NSSet, )
IVARFIT_POINTER_ONLY(NSMutableData, , NSData, )

IVARFIT_ABSENT_CLASS(NSAttributedString)
IVARFIT_ABSENT_CLASS(NSBundle)             IVARFIT_ABSENT_CLASS(NSCache)
IVARFIT_ABSENT_CLASS(NSCalendar)           IVARFIT_ABSENT_CLASS(NSCharacterSet)
IVARFIT_ABSENT_CLASS(NSCoder)              IVARFIT_ABSENT_CLASS(NSCondition)
IVARFIT_ABSENT_CLASS(NSCountedSet)         IVARFIT_ABSENT_CLASS(NSDateFormatter)
IVARFIT_ABSENT_CLASS(NSDecimalNumber)      IVARFIT_ABSENT_CLASS(NSEnumerator)
IVARFIT_ABSENT_CLASS(NSFileHandle)
IVARFIT_ABSENT_CLASS(NSFileManager)        IVARFIT_ABSENT_CLASS(NSHashTable)
IVARFIT_ABSENT_CLASS(NSIndexPath)          IVARFIT_ABSENT_CLASS(NSIndexSet)
IVARFIT_ABSENT_CLASS(NSInvocation)         IVARFIT_ABSENT_CLASS(NSJSONSerialization)
IVARFIT_ABSENT_CLASS(NSKeyedArchiver)      IVARFIT_ABSENT_CLASS(NSKeyedUnarchiver)
IVARFIT_ABSENT_CLASS(NSLocale)             IVARFIT_ABSENT_CLASS(NSLock)
IVARFIT_ABSENT_CLASS(NSMapTable)           IVARFIT_ABSENT_CLASS(NSMethodSignature)
IVARFIT_ABSENT_CLASS(NSNotification)       IVARFIT_ABSENT_CLASS(NSNotificationCenter)
IVARFIT_ABSENT_CLASS(NSNumberFormatter)
IVARFIT_ABSENT_CLASS(NSOperation)          IVARFIT_ABSENT_CLASS(NSOperationQueue)
IVARFIT_ABSENT_CLASS(NSOrderedSet)         IVARFIT_ABSENT_CLASS(NSPointerArray)
IVARFIT_ABSENT_CLASS(NSPredicate)          IVARFIT_ABSENT_CLASS(NSProcessInfo)
IVARFIT_ABSENT_CLASS(NSRecursiveLock)      IVARFIT_ABSENT_CLASS(NSRegularExpression)
IVARFIT_ABSENT_CLASS(NSRunLoop)            IVARFIT_ABSENT_CLASS(NSScanner)
IVARFIT_ABSENT_CLASS(NSSortDescriptor)     IVARFIT_ABSENT_CLASS(NSThread)
IVARFIT_ABSENT_CLASS(NSTimeZone)           IVARFIT_ABSENT_CLASS(NSTimer)
IVARFIT_ABSENT_CLASS(NSURLRequest)         IVARFIT_ABSENT_CLASS(NSURLSession)
IVARFIT_ABSENT_CLASS(NSUUID)               IVARFIT_ABSENT_CLASS(NSUserDefaults)
IVARFIT_ABSENT_CLASS(NSValue)

@interface NSObject (Absent)
- (void)performSelector:(SEL)selector withObject:(id)argument afterDelay:(NSTimeInterval)delay IVARFIT_ABSENT;
- (void)performSelectorInBackground:(SEL)selector withObject:(id)argument IVARFIT_ABSENT;
- (void)performSelectorOnMainThread:(SEL)selector withObject:(id)argument waitUntilDone:(BOOL)wait IVARFIT_ABSENT;
@end

@interface NSString (Absent)
@property(readonly) NSString *capitalizedString IVARFIT_ABSENT;
@property(readonly) NSString *lastPathComponent IVARFIT_ABSENT;
@property(readonly) NSString *lowercaseString IVARFIT_ABSENT;
@property(readonly) NSString *uppercaseString IVARFIT_ABSENT;
- (NSData *)dataUsingEncoding:(NSStringEncoding)encoding IVARFIT_ABSENT;
@end

FOUNDATION_EXTERN NSString *NSHomeDirectory(void) IVARFIT_ABSENT;
FOUNDATION_EXTERN NSString *NSTemporaryDirectory(void) IVARFIT_ABSENT;
// clang-format on

#undef IVARFIT_ABSENT
#undef IVARFIT_ABSENT_CLASS
#undef IVARFIT_FACTORY
#undef IVARFIT_POINTER_ONLY

#endif
