// The garbage collector's interface. As on every current device, there is no collector.
#pragma once

#include <malloc/malloc.h>
#include <objc/objc.h>
#include <string.h>

// NOLINTNEXTLINE(performance-enum-size): C has no narrower enumeration.
enum {
  OBJC_RATIO_COLLECTION = 0,
  OBJC_GENERATIONAL_COLLECTION = 1,
  OBJC_FULL_COLLECTION = 2,
  OBJC_EXHAUSTIVE_COLLECTION = 3,
  OBJC_COLLECT_IF_NEEDED = 8,
  OBJC_WAIT_UNTIL_DONE = 16
};

static inline BOOL objc_collectingEnabled(void) { return NO; }
static inline malloc_zone_t* objc_collectableZone(void) { return NULL; }
static inline void objc_collect(unsigned long options) { (void)options; }
static inline void objc_clear_stack(unsigned long options) { (void)options; }
static inline void objc_startCollectorThread(void) {}
static inline void objc_registerThreadWithCollector(void) {}
static inline void objc_unregisterThreadWithCollector(void) {}
static inline void* objc_memmove_collectable(void* to, const void* from, size_t size) {
  return memmove(to, from, size);
}
