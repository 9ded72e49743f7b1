// The allocation path: sizes, overrides, extra bytes, zones, the isa and the bad-alloc handler.
#include "check.h"

@interface Forty : NSObject {
 @public
  long words[4];
}
@end
@implementation Forty
@end

@interface Large : NSObject {
  char bytes[5000];
}
@end
@implementation Large
@end

@interface Overrides : NSObject
@end
@implementation Overrides
+ (instancetype)alloc {
  note("alloc");
  return [super alloc];
}
+ (instancetype)allocWithZone:(NSZone *)zone {
  note("zone");
  return [super allocWithZone:zone];
}
- (instancetype)init {
  note("init");
  return [super init];
}
- (void)dealloc {
  note("dealloc");
  [super dealloc];
}
@end

@interface InheritsOverrides : Overrides
@end
@implementation InheritsOverrides
@end

static void sizes(void) {
  CHECK(class_getInstanceSize(Nil) == 0 && class_getInstanceSize([NSObject class]) == 8);
  CHECK(class_getInstanceSize([NSProxy class]) == 8);
  CHECK(class_getInstanceSize(object_getClass([Forty class])) == 40);
  CHECK(malloc_size([[NSObject new] autorelease]) == 16);
  CHECK(malloc_size([[NSProxy alloc] autorelease]) == 16);
  CHECK(malloc_size([[Forty new] autorelease]) == 48);
  CHECK(class_getInstanceSize([Large class]) == 5008 && malloc_size([[Large new] autorelease]) == 5120);
  CHECK(malloc_size(@"literal") == 0 && malloc_size([Forty class]) == 0);
  CHECK(objc_alloc(Nil) == nil && objc_alloc_init(Nil) == nil && objc_allocWithZone(Nil) == nil);
  CHECK(class_createInstance(Nil, 0) == nil && object_dispose(nil) == nil);
}

static void reused_memory_is_zeroed(void) {
  for (int round = 0; round < 100; ++round) {
    Forty *object = [Forty alloc];
    for (int word = 0; word < 4; ++word) CHECK(object->words[word] == 0);
    memset(object->words, 0xff, sizeof object->words);
    [object release];
  }
}

static void overrides(void) {
  [[[InheritsOverrides alloc] init] release];
  CHECK_EVENTS("alloc zone init dealloc");
  [[Overrides new] release];
  CHECK_EVENTS("alloc zone init dealloc");
  [[Overrides allocWithZone:NULL] release];
  CHECK_EVENTS("zone dealloc");
  object_dispose(class_createInstance([Overrides class], 0));
  CHECK_EVENTS("");
}

static void extra_bytes(void) {
  char *object = (char *)class_createInstance([Forty class], 9);
  CHECK(malloc_size(object) == 64 && object_getIndexedIvars((id)object) == object + 40);
  CHECK(memcmp(object + 40, "\0\0\0\0\0\0\0\0\0", 9) == 0);
  strcpy(object + 40, "12345678");
  id copy = object_copy((id)object, 9);
  CHECK_TEXT(object_getIndexedIvars(copy), "12345678");
  [copy release];
  [(id)object release];
  CHECK(class_createInstance([Forty class], SIZE_MAX - 8) == nil);
  CHECK(class_createInstance([Forty class], PTRDIFF_MAX / 2) == nil);
  CHECK(object_getIndexedIvars(nil) == NULL && object_copy(nil, 0) == nil);

  id several[3];
  CHECK(class_createInstances([Forty class], 0, several, 3) == 3);
  for (int index = 0; index < 3; ++index) [several[index] release];
}

static void isa_bits(void) {
#ifdef __x86_64__
  const uint64_t fresh = 0x011d800000000001, weak_bit = 1ULL << 53;
#else
  const uint64_t fresh = 0x0100000000000001, weak_bit = 1 << 2;
#endif
  Forty *object = [Forty new];
  const uint64_t cls = (uint64_t)[Forty class];
  CHECK(ISA_OF(object) == (fresh | cls) && (ISA_OF(object) & objc_debug_isa_class_mask) == cls);
  [object retain];
  CHECK(ISA_OF(object) >> 56 == 2);
  [object release];
  objc_setAssociatedObject(object, "key", @"value", OBJC_ASSOCIATION_ASSIGN);
  __weak id weak = object;
  CHECK(weak == object);
  CHECK((ISA_OF(object) << 8) == (fresh | cls | 2 | weak_bit) << 8);
  CHECK(object_setClass(object, [NSObject class]) == [Forty class]);
  CHECK((ISA_OF(object) & ~objc_debug_isa_class_mask) << 8 == (fresh | 2 | weak_bit) << 8);
  [object release];
  CHECK(ISA_OF([Forty class]) == (uint64_t)object_getClass([Forty class]));
}

static void zones(void) {
  malloc_zone_t *zone = malloc_create_zone(0, 0);
  Forty *object = class_createInstanceFromZone([Forty class], 0, zone);
  CHECK(malloc_zone_from_ptr(object) == zone && (void *)[object zone] == zone);
  CHECK(ISA_OF(object) == (uint64_t)[Forty class]);
  CHECK([[object retain] retainCount] == 2 && ISA_OF(object) == (uint64_t)[Forty class]);
  __weak id weak = object;
  [object release];
  [object release];
  CHECK(weak == nil && malloc_size(object) == 0);

  // As on Apple's platforms, +allocWithZone: ignores its zone.
  CHECK(malloc_zone_from_ptr([[Forty allocWithZone:(NSZone *)zone] autorelease]) == malloc_default_zone());
  malloc_destroy_zone(zone);
}

static void construct_in_place(void) {
  _Alignas(16) char bytes[40] = {0};
  CHECK(objc_constructInstance(Nil, bytes) == nil && objc_constructInstance([Forty class], NULL) == nil);
  id object = objc_constructInstance([Forty class], bytes);
  __weak id weak = object;
  CHECK(object == (id)bytes && [object class] == [Forty class]);
  CHECK(objc_destructInstance(object) == bytes && weak == nil && objc_destructInstance(nil) == NULL);
}

int main(void) {
  CHECK_NO_LEAK(sizes);
  CHECK_NO_LEAK(reused_memory_is_zeroed);
  CHECK_NO_LEAK(overrides);
  CHECK_NO_LEAK(extra_bytes);
  CHECK_NO_LEAK(isa_bits);
  CHECK_NO_LEAK(zones);
  CHECK_NO_LEAK(construct_in_place);
}
