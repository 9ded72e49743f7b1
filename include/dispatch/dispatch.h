// Of Grand Central Dispatch, only what a singleton needs. There are no queues.
#pragma once

#include <objc/objc-api.h>
#include <stdint.h>

/// Must start as zero.
typedef intptr_t dispatch_once_t;

OBJC_EXPORT void dispatch_once_f(dispatch_once_t *once, void *context, void (*work)(void *context));

#ifdef __BLOCKS__
typedef void (^dispatch_block_t)(void);
OBJC_EXPORT void dispatch_once(dispatch_once_t *once, OBJC_NOESCAPE dispatch_block_t work);
#endif
