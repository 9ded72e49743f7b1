// Sending messages by hand. Cast each function to the method's own type before calling it.
#pragma once

#include <objc/objc.h>
#include <objc/runtime.h>

// NOLINTBEGIN(bugprone-reserved-identifier): programs written for Apple's runtime use these names.

struct objc_super {
  OBJC_UNRETAINED id receiver;
  /// Where the search for the method starts.
  OBJC_UNRETAINED Class super_class;
};

#if OBJC_OLD_DISPATCH_PROTOTYPES
#define OBJC_DISPATCHER(result, name, ...) OBJC_EXPORT result name(__VA_ARGS__, ...)
#else
#define OBJC_DISPATCHER(result, name, ...) OBJC_EXPORT void name(void)
#endif

/// A message to nil returns zero.
OBJC_DISPATCHER(id, objc_msgSend, id, SEL);
OBJC_DISPATCHER(id, objc_msgSendSuper, struct objc_super*, SEL);
OBJC_DISPATCHER(id, method_invoke, id, Method);
/// As a method's implementation, makes the message behave as one that the object does not recognise.
OBJC_DISPATCHER(id, _objc_msgForward, id, SEL);

#ifdef __x86_64__
// For a structure returned in memory, a long double, and a complex long double.
OBJC_DISPATCHER(void, objc_msgSend_stret, id, SEL);
OBJC_DISPATCHER(void, objc_msgSendSuper_stret, struct objc_super*, SEL);
OBJC_DISPATCHER(void, method_invoke_stret, id, Method);
OBJC_DISPATCHER(void, _objc_msgForward_stret, id, SEL);
OBJC_DISPATCHER(long double, objc_msgSend_fpret, id, SEL);
OBJC_DISPATCHER(_Complex long double, objc_msgSend_fp2ret, id, SEL);
#endif

// NOLINTEND(bugprone-reserved-identifier)
