// Forks, hooks and the small answers that Apple's runtime and allocator give.
#include <objc/objc-sync.h>
#include <semaphore.h>
#include <sys/mman.h>

#include "check.h"

static sem_t entered, may_leave;

static void pause_thread(void) {
  sem_post(&entered);
  sem_wait(&may_leave);
}

@interface Slow : NSObject
@end
@implementation Slow
+ (void)initialize {
  @synchronized([NSObject class]) {
    pause_thread();
  }
}
@end

@interface Plain : NSObject
@end
@implementation Plain
- (void)dealloc {
  note("dealloc");
  [super dealloc];
}
- (id)forwardingTargetForSelector:(SEL)selector {
  return @"forwarded";
}
@end

static void forks(void) {
  sem_init(&entered, 0, 0);
  sem_init(&may_leave, 0, 0);
  on_threads(2, ^(int index) {
    if (index == 0) return (void)[Slow class];
    sem_wait(&entered);
    CHECK_STOPS("+[Slow initialize] was running on another thread", alarm(60);[Slow class]);
    char output[256];
    @synchronized([Plain class]) {
      CHECK(run_in_child(
                ^{
                  alarm(60);
                  @synchronized([NSObject class]) {
                    CHECK(objc_sync_exit([Plain class]) == OBJC_SYNC_SUCCESS);
                  }
                },
                output, sizeof output) == 0);
    }
    sem_post(&may_leave);
  });
}

static BOOL look_up_again(const char *name, Class *result) {
  note(name);
  *result = objc_getClass(name) ?: objc_getClass("Other");
  return NO;
}

static void hooks(void) {
  objc_hook_getClass previous = NULL;
  objc_setHook_getClass(look_up_again, &previous);
  CHECK(objc_getClass("Absent") == Nil);
  CHECK_EVENTS("Absent Other");
  objc_setHook_getClass(previous, &previous);
}

static Class subclass_named(const char *name) {
  Class cls = objc_allocateClassPair([Plain class], name, 0);
  objc_registerClassPair(cls);
  return cls;
}

static void class_pairs(void) {
  Class made = subclass_named("Made");
  CHECK(class_getVersion(made) == 0 && class_getVersion(object_getClass(made)) == 7);
  CHECK(class_addMethod(made, @selector(description), NULL, "@@:"));
  @autoreleasepool {
    CHECK_TEXT([[[made new] autorelease] description].UTF8String, "forwarded");
    objc_setAssociatedObject(object_getClass(made), "key", [[Plain new] autorelease],
                             OBJC_ASSOCIATION_RETAIN);
  }
  CHECK_EVENTS("dealloc");
  objc_disposeClassPair(made);
  CHECK_EVENTS("dealloc");
}

static void added_methods_are_small(void) {
  enum { count = 200 };
  Class cls = subclass_named("Large");
  SEL names[count];
  for (int index = 0; index < count; ++index)
    names[index] = NSSelectorFromString([NSString stringWithFormat:@"m%d", index]);
  const size_t before = mstats().bytes_used;
  for (int index = 0; index < count; ++index) class_addMethod(cls, names[index], (IMP)abort, "v@:");
  CHECK((mstats().bytes_used - before) / count < 120);
}

static void weak_storage(void) {
  id target = [NSObject new], first, second;
  objc_initWeak(&first, target);
  objc_moveWeak(&second, &first);
  objc_destroyWeak(&second);
  [target release];
  CHECK(first == nil && second == target);
}

static void *(*unhooked)(malloc_zone_t *, size_t);

static void *hooked(malloc_zone_t *zone, size_t size) {
  note("hooked");
  return unhooked(zone, size);
}

static void hook_and_protect(malloc_zone_t *zone) {
  unhooked = zone->malloc;
  zone->malloc = hooked;
  CHECK(mprotect(zone, sizeof *zone, PROT_READ) == 0);
  free(malloc_type_zone_malloc(zone, 1 << 20, 1));
  CHECK_EVENTS("hooked");
  malloc_set_zone_name(zone, "renamed");
  CHECK(mprotect(zone, sizeof *zone, PROT_READ) == 0);
  malloc_destroy_zone(zone);
}

static void zones(void) {
  hook_and_protect(malloc_create_zone(0, 0));
  hook_and_protect(malloc_create_zone(0, 0));
  hook_and_protect(malloc_default_zone());
  CHECK(malloc_size(malloc_type_calloc(1, 40, 1)) == 48);
  void *block = malloc_zone_malloc(malloc_default_purgeable_zone(), 1 << 16);
  malloc_make_purgeable(block);
  CHECK(malloc_make_nonpurgeable(block) == 0 &&
        malloc_zone_from_ptr(block) == malloc_default_purgeable_zone());
}

int main(void) {
  forks();
  hooks();
  class_pairs();
  added_methods_are_small();
  weak_storage();
  zones();
}
