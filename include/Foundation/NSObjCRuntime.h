// Scalar types, declaration macros, NSLog, and conversions between names and runtime objects.
#pragma once

#include <objc/NSObjCRuntime.h>
#include <objc/objc.h>
#include <stdarg.h>

#define FOUNDATION_EXTERN OBJC_EXTERN
#define FOUNDATION_EXPORT OBJC_EXPORT
#define NS_INLINE static inline
#define FOUNDATION_STATIC_INLINE static inline

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#ifdef __cplusplus
// C++ cannot declare an enumeration inside a typedef, and would refuse to assign `a | b` to one.
#define NS_ENUM(type, name) \
  type name##_Underlying;   \
  enum name : type
#define NS_OPTIONS(type, name) \
  type name;                   \
  enum : name
#else
#define NS_ENUM(type, name) \
  enum name : type name;    \
  enum name : type
#define NS_OPTIONS(type, name) NS_ENUM(type, name)
#endif
#define NS_CLOSED_ENUM(type, name) NS_ENUM(type, name)
// NOLINTEND(bugprone-macro-parentheses)

#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_FORMAT_FUNCTION(index, first) __attribute__((format(__NSString__, index, first)))
#define NS_NOESCAPE __attribute__((noescape))
#define NS_REQUIRES_NIL_TERMINATION __attribute__((sentinel(0, 1)))
#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#define NS_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#define NS_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define NS_ROOT_CLASS OBJC_ROOT_CLASS
#define NS_UNAVAILABLE __attribute__((unavailable))
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE OBJC_ARC_UNAVAILABLE
#define NS_REPLACES_RECEIVER __attribute__((ns_consumes_self)) NS_RETURNS_RETAINED
#define NS_RELEASES_ARGUMENT __attribute__((ns_consumed))
#define NS_NONATOMIC_IOSONLY atomic
#define NS_STRING_ENUM
#define NS_EXTENSIBLE_STRING_ENUM
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM
#define NS_REFINED_FOR_SWIFT
#define NS_SWIFT_NAME(name)
#define NS_SWIFT_UNAVAILABLE(reason)

#ifndef MAXFLOAT
#define MAXFLOAT __FLT_MAX__
#endif

#ifndef MIN
#define MIN(a, b)                                        \
  ({                                                     \
    __typeof__(a) min_first_ = (a);                      \
    __typeof__(b) min_second_ = (b);                     \
    min_first_ < min_second_ ? min_first_ : min_second_; \
  })
#endif
#ifndef MAX
#define MAX(a, b)                                        \
  ({                                                     \
    __typeof__(a) max_first_ = (a);                      \
    __typeof__(b) max_second_ = (b);                     \
    max_first_ < max_second_ ? max_second_ : max_first_; \
  })
#endif
#ifndef ABS
#define ABS(a)                                 \
  ({                                           \
    __typeof__(a) abs_value_ = (a);            \
    abs_value_ < 0 ? -abs_value_ : abs_value_; \
  })
#endif

typedef int8_t SInt8;
typedef uint8_t UInt8;
typedef int16_t SInt16;
typedef uint16_t UInt16;
typedef int32_t SInt32;
typedef uint32_t UInt32;
typedef long long SInt64;
typedef unsigned long long UInt64;
typedef float Float32;
typedef double Float64;
typedef unsigned char Byte;
typedef unsigned char Boolean;
typedef unsigned short unichar;
typedef long CFIndex;
typedef double NSTimeInterval;

// NOLINTNEXTLINE(performance-enum-size): its width is Apple's.
typedef NS_ENUM(NSInteger, NSComparisonResult) {
  NSOrderedAscending = -1,
  NSOrderedSame,
  NSOrderedDescending
};

static const NSInteger NSNotFound = NSIntegerMax;

#ifdef __OBJC__

@class NSString, Protocol;

/// Writes a line to standard error, after the date, the program's name and the process and thread ids.
FOUNDATION_EXPORT void NSLog(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2);
FOUNDATION_EXPORT void NSLogv(NSString *format, va_list arguments) NS_FORMAT_FUNCTION(1, 0);

/// A failed assertion logs its message and aborts.
#ifdef NS_BLOCK_ASSERTIONS
#define NSAssert(condition, ...) ((void)0)
#else
#define NSAssert(condition, ...)                                                          \
  ((condition) ? (void)0                                                                  \
               : (NSLog(@"Assertion failure in %s, %s:%d", __func__, __FILE__, __LINE__), \
                  NSLog(__VA_ARGS__), __builtin_abort()))
#endif
#define NSParameterAssert(condition) NSAssert(condition, @"Invalid parameter not satisfying: %s", #condition)
#define NSCAssert NSAssert
#define NSCParameterAssert NSParameterAssert

FOUNDATION_EXPORT NSString *NSStringFromClass(Class cls);
FOUNDATION_EXPORT NSString *NSStringFromSelector(SEL selector);
FOUNDATION_EXPORT NSString *NSStringFromProtocol(Protocol *protocol);
FOUNDATION_EXPORT Class NSClassFromString(NSString *name);
FOUNDATION_EXPORT SEL NSSelectorFromString(NSString *name);
FOUNDATION_EXPORT Protocol *NSProtocolFromString(NSString *name);

#endif
