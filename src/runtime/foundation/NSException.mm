#include <Foundation/Foundation.h>
#include <ivarfit/stand_in.h>
#include <objc/objc-exception.h>

#include <atomic>

#include "runtime/foundation/root_class.h"
#include "runtime/foundation/text.h"

NSExceptionName const NSGenericException = @"NSGenericException";
NSExceptionName const NSInternalInconsistencyException = @"NSInternalInconsistencyException";
NSExceptionName const NSInvalidArgumentException = @"NSInvalidArgumentException";
NSExceptionName const NSRangeException = @"NSRangeException";

@interface NSException () <IvarfitStandIn>
@end

@implementation NSException

+ (NSException *)exceptionWithName:(NSExceptionName)name
                            reason:(NSString *)reason
                          userInfo:(NSDictionary *)userInfo {
  return [[[self alloc] initWithName:name reason:reason userInfo:userInfo] autorelease];
}

- (instancetype)initWithName:(NSExceptionName)name
                      reason:(NSString *)reason
                    userInfo:(NSDictionary *)userInfo {
  _name = [name copy];
  _reason = [reason copy];
  _userInfo = [userInfo copy];
  return self;
}

- (void)dealloc {
  [_name release];
  [_reason release];
  [_userInfo release];
  [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
  return [self retain];
}

- (NSString *)description {
  return _reason != nil ? _reason : _name;
}

- (void)raise {
  @throw self;
}

+ (void)raise:(NSExceptionName)name format:(NSString *)format, ... {
  va_list arguments;
  va_start(arguments, format);
  NSString *reason = [[[NSString alloc] initWithFormat:format arguments:arguments] autorelease];
  va_end(arguments);
  @throw [self exceptionWithName:name reason:reason userInfo:nil];
}

@end

void NSSetUncaughtExceptionHandler(NSUncaughtExceptionHandler *handler) {
  static constinit std::atomic<NSUncaughtExceptionHandler *> current = nullptr;
  current = handler;
  objc_setUncaughtExceptionHandler([](id thrown) {
    if (auto *const call = current.load()) call(thrown);
  });
}

namespace ivarfit::runtime {

std::optional<std::string> text_of_exception(id thrown) {
  if (!is_subclass(object_getClass(thrown), [NSException class])) return text_of_string(thrown);
  NSException *exception = thrown;
  return utf8_of(exception.name) + ": " + utf8_of(exception.reason);
}

}  // namespace ivarfit::runtime
