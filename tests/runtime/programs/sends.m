// objc_msgSend with every kind of argument and result; resolution and forwarding.
#include "check.h"

typedef struct {
  long words[5];
} Big;

#define MANY_PARAMETERS                                                                                   \
  (long)a : (long)b : (long)c : (long)d : (long)e : (long)f : (long)g : (double)h : (double)i : (double)j \
      : (double)k : (double)l : (double)m : (double)n : (double)o : (double)p
#define MANY_ARGUMENTS 1 : 2 : 3 : 4 : 5 : 6 : 7 : 8 : 9 : 10 : 11 : 12 : 13 : 14 : 15 : 16
#define ALL_ARRIVED                                                                                     \
  (a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && f == 6 && g == 7 && h == 8 && i == 9 && j == 10 && \
   k == 11 && l == 12 && m == 13 && n == 14 && o == 15 && p == 16)

@interface Base : NSObject
@end
@implementation Base
// Runs inside the first send's cache miss, and uses the argument registers.
+ (void)initialize {
  char text[128];
  snprintf(text, sizeof text, "%f %f %f %f %f %f %f %f", 1., 1., 1., 1., 1., 1., 1., 1.);
}
+ (BOOL)many:MANY_PARAMETERS {
  return ALL_ARRIVED;
}
- (BOOL)many:MANY_PARAMETERS {
  return ALL_ARRIVED;
}
- (Big)big:MANY_PARAMETERS {
  CHECK(ALL_ARRIVED && _cmd == @selector(big:: :: :: :: :: :: :: ::) && [self isKindOfClass:[Base class]]);
  return (Big){{1, 2, 3, 4, 5}};
}
- (NSRange)range {
  return NSMakeRange(1, 2);
}
- (CGRect)rect {
  return CGRectMake(1, 2, 3, 4);
}
- (CGPoint)point {
  return CGPointMake(1, 2);
}
- (float)single {
  return 1.5f;
}
- (long double)wide {
  return 2.5L;
}
- (_Complex long double)complex {
  return __builtin_complex(1.0L, 2.0L);
}
- (double)sum:(int)count, ... {
  va_list arguments;
  va_start(arguments, count);
  double sum = 0;
  while (count-- > 0) sum += va_arg(arguments, double);
  va_end(arguments);
  return sum;
}
@end

@interface Derived : Base
@end
@implementation Derived
- (Big)big:MANY_PARAMETERS {
  Big big = [super big:a:b:c:d:e:f:g:h:i:j:k:l:m:n:o:p];
  big.words[4] += 10;
  return big;
}
- (float)single {
  return [super single] + 1;
}
@end

static long answer(id self, SEL selector) { return 42; }

@interface Resolver : NSObject
@end
@implementation Resolver
+ (BOOL)resolveInstanceMethod:(SEL)selector {
  note("instance");
  return selector == @selector(found) && class_addMethod(self, selector, (IMP)answer, "q@:");
}
+ (BOOL)resolveClassMethod:(SEL)selector {
  note("class");
  return class_addMethod(object_getClass(self), selector, (IMP)answer, "q@:");
}
@end

@interface Forwarder : NSObject
@end
@implementation Forwarder
- (id)forwardingTargetForSelector:(SEL)selector {
  return [Base instancesRespondToSelector:selector] ? [[Base new] autorelease] : nil;
}
- (void)doesNotRecognizeSelector:(SEL)selector {
  @throw NSStringFromSelector(selector);
}
@end

@interface Proxy : NSProxy
@end
@implementation Proxy
- (id)forwardingTargetForSelector:(SEL)selector {
  return [[Base new] autorelease];
}
@end

static void check_results(Base *object, long last_word, float single) {
  // The first round misses the cache, and the second hits.
  for (int round = 0; round < 2; ++round) {
    CHECK([object many:MANY_ARGUMENTS] && [object big:MANY_ARGUMENTS].words[4] == last_word);
    CHECK([object range].length == 2 && [object rect].size.height == 4 && [object point].y == 2);
    CHECK([object single] == single && [object wide] == 2.5L && __imag__[object complex] == 2);
    CHECK([object sum:3, 1.0, 2.0, 4.0] == 7);
  }
}

static void to_nil(void) {
  Base *volatile nothing = nil;
  CHECK(![nothing many:MANY_ARGUMENTS] && [nothing big:MANY_ARGUMENTS].words[4] == 0);
  CHECK([nothing range].length == 0 && [nothing rect].size.height == 0 && [nothing point].y == 0);
  CHECK([nothing single] == 0 && [nothing wide] == 0 && [nothing complex] == 0 && [nothing sum:1, 1.0] == 0);
}

static void by_hand(void) {
  Derived *object = [[Derived new] autorelease];
  struct objc_super as_base = {object, [Base class]};
  CHECK(((float (*)(struct objc_super *, SEL))objc_msgSendSuper)(&as_base, @selector(single)) == 1.5f);
  Method method = class_getInstanceMethod([Base class], @selector(single));
  CHECK(((float (*)(id, Method))method_invoke)(object, method) == 1.5f);
#ifdef __x86_64__
  CHECK(
      ((CGRect(*)(struct objc_super *, SEL))objc_msgSendSuper_stret)(&as_base, @selector(rect)).size.width ==
      3);
  method = class_getInstanceMethod([Base class], @selector(rect));
  CHECK(((CGRect(*)(id, Method))method_invoke_stret)(object, method).size.width == 3);
#endif
  CHECK([object performSelector:@selector(self)] == object);
  CHECK(class_getMethodImplementation([Base class], @selector(absent)) == _objc_msgForward);
  // A class is an instance of the root class too.
  CHECK(SEND(BOOL, [Base class], @selector(isProxy)) == NO);
}

static void resolution(void) {
  Resolver *object = [[Resolver new] autorelease];
  CHECK(SEND(long, object, @selector(found)) == 42 && SEND(long, object, @selector(found)) == 42);
  CHECK(SEND(long, [Resolver class], @selector(found)) == 42);
  CHECK_EVENTS("instance class");
  CHECK(![object respondsToSelector:@selector(later)] && ![object respondsToSelector:@selector(later)]);
  CHECK_EVENTS("instance");
  class_addMethod([NSObject class], @selector(later), (IMP)answer, "q@:");
  CHECK(SEND(long, object, @selector(later)) == 42);
}

static void forwarding(void) {
  check_results((id)[[Forwarder new] autorelease], 5, 1.5f);
  id proxy = [[Proxy alloc] autorelease];
  check_results(proxy, 5, 1.5f);
  CHECK([proxy isProxy] && [proxy isKindOfClass:[Base class]] && [proxy respondsToSelector:@selector(rect)]);
  @try {
    SEND(void, [[Forwarder new] autorelease], @selector(absent));
  } @catch (NSString *name) {
    note(name.UTF8String);
  }
  CHECK_EVENTS("absent");

  class_addMethod([Forwarder class], @selector(single), _objc_msgForward, "f@:");
  CHECK([Forwarder instancesRespondToSelector:@selector(single)] &&
        [(id)[[Forwarder new] autorelease] single] == 1.5f);

  CHECK_STOPS("-[Derived absent]: unrecognized selector sent to instance 0x",
              SEND(void, [Derived new], @selector(absent)));
  CHECK_STOPS("+[Derived absent]: unrecognized selector sent to class 0x",
              SEND(void, [Derived class], @selector(absent)));
  objc_setForwardHandler(answer, NULL);
  CHECK(SEND(long, [[Base new] autorelease], @selector(absent)) == 42);
}

static void blocks_as_methods(void) {
  IMP big = imp_implementationWithBlock(^(id self, long first, double second) {
    return (Big){{(long)self, first, (long)second}};
  });
  class_addMethod([Base class], @selector(block::), big, "");
  id object = [[Derived new] autorelease];
#ifdef __x86_64__
  const Big result = ((Big(*)(id, SEL, long, double))objc_msgSend_stret)(object, @selector(block::), 7, 8);
#else
  const Big result = ((Big(*)(id, SEL, long, double))objc_msgSend)(object, @selector(block::), 7, 8);
#endif
  CHECK(result.words[0] == (long)object && result.words[1] == 7 && result.words[2] == 8);

  // More than one page of trampolines, and a cache that has to grow many times.
  enum { count = 5000 };
  static SEL names[count];
  for (long index = 0; index < count; ++index) {
    names[index] = NSSelectorFromString([NSString stringWithFormat:@"method%ld", index]);
    class_addMethod([Base class], names[index], imp_implementationWithBlock(^(id self) {
                      return index;
                    }),
                    "q@:");
    CHECK(SEND(long, object, names[index]) == index);
  }
  for (long index = 0; index < count; ++index) CHECK(SEND(long, object, names[index]) == index);
  CHECK(imp_getBlock(big) != nil && imp_removeBlock(big) && !imp_removeBlock(big) &&
        imp_getBlock(big) == nil);
  CHECK(imp_getBlock((IMP)answer) == nil && !imp_removeBlock(NULL));
}

int main(void) {
  @autoreleasepool {
    CHECK([Derived many:MANY_ARGUMENTS]);
    check_results([[Base new] autorelease], 5, 1.5f);
    check_results([[Derived new] autorelease], 15, 2.5f);
    to_nil();
    by_hand();
    resolution();
    blocks_as_methods();
    forwarding();
  }
}
