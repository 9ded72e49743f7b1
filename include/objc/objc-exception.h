// What @throw and @catch call, and the hooks into them. Each setter returns the hook that it replaced.
#pragma once

#include <objc/objc.h>

/// Returns the object to throw in place of `exception`.
typedef id (*objc_exception_preprocessor)(id exception);
/// Non-zero if a @catch of this class takes the exception.
typedef int (*objc_exception_matcher)(Class catch_type, id exception);
typedef void (*objc_uncaught_exception_handler)(id exception);

OBJC_EXPORT OBJC_NORETURN void objc_exception_throw(id exception);
OBJC_EXPORT OBJC_NORETURN void objc_exception_rethrow(void);
OBJC_EXPORT id objc_begin_catch(void* unwind_exception);
OBJC_EXPORT void objc_end_catch(void);
OBJC_EXPORT OBJC_NORETURN void objc_terminate(void);

OBJC_EXPORT objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor hook);
OBJC_EXPORT objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher hook);
OBJC_EXPORT objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler hook);
