// The classes of objects that the compiler lays out itself: protocols and blocks.
#include <Block.h>
#include <objc/Protocol.h>
#include <objc/objc-internal.h>

#include "runtime/foundation/root_class.h"

using namespace ivarfit::runtime;

@implementation Protocol

IVARFIT_UNCOUNTED(-)

- (BOOL)isEqual:(id)other {
  return object_getClass(other) == object_getClass(self) && protocol_isEqual(self, other);
}

- (NSUInteger)hash {
  return [NSStringFromProtocol(self) hash];
}

@end

@interface NSBlock : NSObject <NSCopying>
@end

@implementation NSBlock

IVARFIT_UNCOUNTED(-)

- (id)copyWithZone:(NSZone *)zone {
  return Block_copy(self);
}

- (void)invoke {
  id block = self;
  void (^call)() = block;
  call();
}

@end

IVARFIT_NAMED("__NSGlobalBlock__")
@interface GlobalBlock : NSBlock
@end

IVARFIT_NAMED("__NSStackBlock__")
@interface StackBlock : NSBlock
@end

IVARFIT_NAMED("__NSMallocBlock__")
@interface MallocBlock : NSBlock
@end

@implementation GlobalBlock
@end

@implementation StackBlock
@end

@implementation MallocBlock

- (id)retain {
  try_retain_block(self);
  return self;
}

- (oneway void)release {
  Block_release(self);
}

- (id)autorelease {
  return _objc_rootAutorelease(self);
}

- (NSUInteger)retainCount {
  return block_retain_count(self);
}

- (BOOL)_tryRetain {
  return try_retain_block(self);
}

- (BOOL)_isDeallocating {
  return block_retain_count(self) == 0;
}

@end

// A block literal's isa is the address of one of these symbols, so each must be the class itself.
asm(R"(
  .irp kind, Global, Stack, Malloc
  .globl _NSConcrete\kind\()Block
  .set _NSConcrete\kind\()Block, OBJC_CLASS_$___NS\kind\()Block__
  .endr
)");
