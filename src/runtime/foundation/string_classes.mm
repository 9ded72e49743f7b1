// Where a string's text is kept: on the heap, in the pointer, or in the program's data.
#include <Foundation/Foundation.h>
#include <ivarfit/stand_in.h>
#include <objc/objc-internal.h>

#include "runtime/foundation/misuse.h"
#include "runtime/foundation/packed_text.h"
#include "runtime/foundation/root_class.h"
#include "runtime/foundation/string_classes.h"
#include "runtime/foundation/text.h"
#include "runtime/foundation/unicode.h"
#include "runtime/tagged_pointer.h"

using namespace ivarfit::runtime;

/// As on a device, one class serves mutable and immutable strings.
IVARFIT_NAMED("__NSCFString")
@interface HeapString : NSMutableString <IvarfitStandIn> {
 @public
  std::string _text;
  bool _isMutable;
}
@end

@interface NSTaggedPointerString : NSString
@end

@interface NSConstantString () <IvarfitStandIn>
@end

namespace {

NSString *tagged_string(std::string_view text) {
  const std::optional<std::uint64_t> payload = pack_text(text);
  return payload ? static_cast<NSString *>(tagged_pointer(Tag::string, *payload)) : nil;
}

HeapString *heap_string_of(std::string text) {
  HeapString *string = [allocate_string(Mutable::no) autorelease];
  string->_text = std::move(text);
  return string;
}

}  // namespace

@implementation HeapString

IVARFIT_ROOT_DEALLOC

- (instancetype)initWithBytes:(const void *)bytes
                       length:(NSUInteger)length
                     encoding:(NSStringEncoding)encoding {
  const std::string_view text(static_cast<const char *>(bytes), length);
  const bool is_valid = is_valid_in(encoding, text);
  id tagged = is_valid && !_isMutable ? tagged_string(text) : nil;
  if (!is_valid || tagged != nil) {
    [self release];
    return tagged;
  }
  _text = text;
  return self;
}

- (instancetype)initWithString:(NSString *)string {
  if (_isMutable || string == nil) return [super initWithString:string];
  [self release];
  return [string copyWithZone:nullptr];
}

- (const char *)UTF8String {
  return _text.c_str();
}

- (NSUInteger)lengthOfBytesUsingEncoding:(NSStringEncoding)encoding {
  return length_in(encoding, _text);
}

- (id)copyWithZone:(NSZone *)zone {
  return _isMutable ? [super copyWithZone:zone] : [self retain];
}

- (std::string *)mutableTextFor:(SEL)caller {
  if (!_isMutable) stop_in(self, caller, @"this string is immutable");
  return &_text;
}

@end

@implementation NSTaggedPointerString

IVARFIT_UNCOUNTED(-)

// The pointer holds no bytes to point at, so they last as long as the pool.
- (const char *)UTF8String {
  return heap_string_of(utf8_of(self))->_text.c_str();
}

- (NSUInteger)lengthOfBytesUsingEncoding:(NSStringEncoding)encoding {
  return length_in(encoding, utf8_of(self));
}

@end

@implementation NSConstantString

IVARFIT_UNCOUNTED(-)

- (const char *)UTF8String {
  return _bytes;
}

- (NSUInteger)lengthOfBytesUsingEncoding:(NSStringEncoding)encoding {
  return length_in(encoding, {_bytes, _byteCount});
}

const char *text_of_literal(NSConstantString *string) { return string->_bytes; }

@end

namespace ivarfit::runtime {

id allocate_string(Mutable is_mutable) {
  HeapString *string = _objc_rootAllocWithZone([HeapString class], nullptr);
  string->_isMutable = is_mutable == Mutable::yes;
  return string;
}

std::string utf8_of(NSString *string) {
  if (string == nil) return {};
  if (tag_of(string) == Tag::string) return unpack_text(payload_of(string));
  const char *bytes = string.UTF8String;
  return {bytes, [string lengthOfBytesUsingEncoding:NSUTF8StringEncoding]};
}

NSString *string_of(std::string text) {
  NSString *tagged = tagged_string(text);
  return tagged != nil ? tagged : heap_string_of(std::move(text));
}

std::optional<std::string> text_of_string(id object) {
  if (tag_of(object) == Tag::string) return unpack_text(payload_of(object));
  Class cls = object_getClass(object);
  if (cls == objc_lookUpClass("NSConstantString")) return text_of_literal(object);
  if (cls == objc_lookUpClass("__NSCFString")) return static_cast<HeapString *>(object)->_text;
  return std::nullopt;
}

}  // namespace ivarfit::runtime
