// Macros that the runtime's other headers share.
#pragma once

#include <Availability.h>
#include <TargetConditionals.h>

// NOLINTBEGIN(bugprone-reserved-identifier): programs written for Apple's platforms use these names.

#define OBJC_API_VERSION 2

#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif

#define OBJC_VISIBLE __attribute__((visibility("default")))
#define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#define OBJC_IMPORT extern
#define OBJC_INLINE __inline
#define OBJC_NORETURN __attribute__((noreturn))
#define OBJC_NOESCAPE __attribute__((noescape))
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))

#ifdef __OBJC__
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define OBJC_UNRETAINED __unsafe_unretained
#else
#define OBJC_RETURNS_RETAINED
#define OBJC_UNRETAINED
#endif

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE __attribute__((unavailable("not available under ARC")))
#else
#define OBJC_ARC_UNAVAILABLE
#endif

/// Define as 1 to call objc_msgSend and an IMP as variadic functions, without a cast.
#ifndef OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_OLD_DISPATCH_PROTOTYPES 0
#endif

// Apple's C library gives every program this one.
#if defined(__OBJC__) && !defined(__unused)
#define __unused __attribute__((__unused__))
#endif

// Clang defines these for Apple's targets only. The third, __nonnull, means something else to glibc.
#if defined(__clang__) && !defined(__nullable)
#define __nullable _Nullable
#define __null_unspecified _Null_unspecified
#endif

// NOLINTEND(bugprone-reserved-identifier)
