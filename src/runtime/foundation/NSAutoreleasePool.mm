#include <Foundation/Foundation.h>
#include <ivarfit/stand_in.h>
#include <objc/objc-internal.h>

#include "runtime/support/fatal.h"

/// The first object in a pool, and so the last to go. It frees the NSAutoreleasePool however the pool ends:
/// by -drain, with an outer pool, or with its thread.
@interface IvarfitPoolOwner : NSObject {
 @public
  NSAutoreleasePool *_pool;
}
@end

@implementation IvarfitPoolOwner

- (void)dealloc {
  [_pool dealloc];
  [super dealloc];
}

@end

@interface NSAutoreleasePool () <IvarfitStandIn>
@end

@implementation NSAutoreleasePool {
  void *_token;
}

- (instancetype)init {
  _token = objc_autoreleasePoolPush();
  IvarfitPoolOwner *owner = [[IvarfitPoolOwner new] autorelease];
  owner->_pool = self;
  return self;
}

+ (void)addObject:(id)object {
  _objc_rootAutorelease(object);
}

- (void)addObject:(id)object {
  _objc_rootAutorelease(object);
}

- (void)drain {
  [self release];
}

- (oneway void)release {
  if (_token == nullptr) return [super release];
  objc_autoreleasePoolPop(_token);
}

- (instancetype)retain {
  ivarfit::runtime::fatal("-[NSAutoreleasePool retain]: a pool cannot be retained");
}

- (instancetype)autorelease {
  ivarfit::runtime::fatal("-[NSAutoreleasePool autorelease]: a pool cannot be autoreleased");
}

@end
