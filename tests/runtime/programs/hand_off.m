// flags: -fobjc-arc
// Without ARC, an optimised method returns an object by a jump to one of these functions. An ARC caller takes
// the reference from them directly, so the pool holds none.
#include "check.h"

typedef id (*Returner)(const void *);

static void check_skips_pool(Returner returner, const void *argument, id object) {
  const CFIndex before = CFGetRetainCount((__bridge CFTypeRef)object);
  if (argument == NULL) argument = CFBridgingRetain(object);
  Returner volatile opaque = returner;
  CHECK(opaque(argument) == object);
  CHECK(CFGetRetainCount((__bridge CFTypeRef)object) == before);
}

int main(void) {
  @autoreleasepool {
    NS_VALID_UNTIL_END_OF_SCOPE id object = [NSObject new];
    __weak id weak = object;
    check_skips_pool((Returner)objc_loadWeak, (const void *)&weak, object);
    check_skips_pool((Returner)objc_autorelease, NULL, object);
    check_skips_pool((Returner)_objc_rootAutorelease, NULL, object);
  }
}
