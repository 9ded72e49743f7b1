// The recursive lock behind @synchronized.
#pragma once

#include <objc/objc.h>

// NOLINTNEXTLINE(performance-enum-size): C has no narrower enumeration.
enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

/// With nil, both succeed and do nothing.
OBJC_EXPORT int objc_sync_enter(id object);
OBJC_EXPORT int objc_sync_exit(id object);
