#include <Foundation/Foundation.h>

#include "runtime/foundation/root_class.h"

using namespace ivarfit::runtime;

extern ClassSymbol null_class asm("OBJC_CLASS_$_NSNull");
constinit StaticInstance the_null{&null_class};

@implementation NSNull

IVARFIT_UNCOUNTED(-)

+ (NSNull *)null {
  return the_null.object();
}

+ (instancetype)allocWithZone:(NSZone *)zone {
  return the_null.object();
}

- (id)copyWithZone:(NSZone *)zone {
  return self;
}

- (NSString *)description {
  return @"<null>";
}

@end
