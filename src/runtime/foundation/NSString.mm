#include <Foundation/Foundation.h>
#include <objc/objc-internal.h>

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>

#include "runtime/foundation/format.h"
#include "runtime/foundation/root_class.h"
#include "runtime/foundation/unicode.h"
#include "runtime/support/fatal.h"

using namespace ivarfit::runtime;

/// What NSString's +alloc makes. NSString itself has no ivars, because a literal's are fixed by the compiler.
@interface IvarfitString : NSString {
 @public
  std::string _text;
}
@end

namespace {

/// Every other method is built on the two that this uses, which are all that a subclass must supply.
std::string_view utf8_of(NSString *string) {
  if (string == nil) return {};
  return {string.UTF8String, [string lengthOfBytesUsingEncoding:NSUTF8StringEncoding]};
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

bool is_valid(std::string_view text, NSStringEncoding encoding) {
  if (encoding == NSASCIIStringEncoding) return is_ascii(text);
  return encoding == NSUTF8StringEncoding && (is_ascii(text) || to_utf8(to_utf16(text)) == text);
}

NSUInteger length_in(NSStringEncoding encoding, std::string_view text) {
  return encoding == NSUTF8StringEncoding || is_valid(text, encoding) ? text.size() : 0;
}

NSString *string_of(std::string text) {
  IvarfitString *string = [[IvarfitString allocWithZone:nullptr] autorelease];
  string->_text = std::move(text);
  return string;
}

std::u16string units_in(NSString *string, NSRange range, SEL caller) {
  const std::u16string units = to_utf16(utf8_of(string));
  if (range.location > units.size() || range.length > units.size() - range.location) {
    fatal("-[%s %s]: range {%lu, %lu} is out of bounds for a string of length %zu",
          object_getClassName(string), sel_getName(caller), range.location, range.length, units.size());
  }
  return units.substr(range.location, range.length);
}

}  // namespace

@implementation NSString

// Strings come and go without NSObject's +alloc, -init and -dealloc, so that a program which has swizzled
// those can still log from them.
+ (instancetype)allocWithZone:(NSZone *)zone {
  return _objc_rootAllocWithZone(self == [NSString class] ? [IvarfitString class] : self, zone);
}

+ (instancetype)string {
  return [[[self allocWithZone:nullptr] init] autorelease];
}

+ (instancetype)stringWithString:(NSString *)string {
  return [[[self allocWithZone:nullptr] initWithString:string] autorelease];
}

+ (instancetype)stringWithUTF8String:(const char *)text {
  return [[[self allocWithZone:nullptr] initWithUTF8String:text] autorelease];
}

+ (instancetype)stringWithCString:(const char *)text encoding:(NSStringEncoding)encoding {
  return [[[self allocWithZone:nullptr] initWithCString:text encoding:encoding] autorelease];
}

+ (instancetype)stringWithFormat:(NSString *)format, ... {
  va_list arguments;
  va_start(arguments, format);
  NSString *string = [[self allocWithZone:nullptr] initWithFormat:format arguments:arguments];
  va_end(arguments);
  return [string autorelease];
}

- (instancetype)initWithString:(NSString *)string {
  const std::string_view text = utf8_of(string);
  return [self initWithBytes:text.data() length:text.size() encoding:NSUTF8StringEncoding];
}

- (instancetype)initWithUTF8String:(const char *)text {
  return [self initWithCString:text encoding:NSUTF8StringEncoding];
}

- (instancetype)initWithCString:(const char *)text encoding:(NSStringEncoding)encoding {
  if (text == nullptr) fatal("-[NSString %s]: the C string is null", sel_getName(_cmd));
  return [self initWithBytes:text length:strlen(text) encoding:encoding];
}

- (instancetype)initWithFormat:(NSString *)format, ... {
  va_list arguments;
  va_start(arguments, format);
  self = [self initWithFormat:format arguments:arguments];
  va_end(arguments);
  return self;
}

- (instancetype)initWithFormat:(NSString *)format arguments:(va_list)arguments {
  const std::string text = format_text(format.UTF8String, arguments);
  return [self initWithBytes:text.data() length:text.size() encoding:NSUTF8StringEncoding];
}

- (instancetype)initWithBytes:(const void *)bytes
                       length:(NSUInteger)length
                     encoding:(NSStringEncoding)encoding {
  report_unrecognized_selector(self, _cmd);
}

- (const char *)UTF8String {
  report_unrecognized_selector(self, _cmd);
}

- (NSUInteger)lengthOfBytesUsingEncoding:(NSStringEncoding)encoding {
  return length_in(encoding, self.UTF8String);
}

- (const char *)cStringUsingEncoding:(NSStringEncoding)encoding {
  return is_valid(utf8_of(self), encoding) ? self.UTF8String : nullptr;
}

- (NSUInteger)length {
  return to_utf16(utf8_of(self)).size();
}

- (unichar)characterAtIndex:(NSUInteger)index {
  return units_in(self, NSMakeRange(index, 1), _cmd).front();
}

- (id)copyWithZone:(NSZone *)zone {
  return [self retain];
}

- (NSString *)description {
  return self;
}

- (NSUInteger)hash {
  return std::hash<std::string_view>()(utf8_of(self));
}

- (BOOL)isEqual:(id)other {
  return [other isKindOfClass:[NSString class]] && [self isEqualToString:other];
}

- (BOOL)isEqualToString:(NSString *)other {
  return other != nil && utf8_of(self) == utf8_of(other);
}

- (NSComparisonResult)compare:(NSString *)other {
  return static_cast<NSComparisonResult>(std::clamp(utf8_of(self).compare(utf8_of(other)), -1, 1));
}

// As in Foundation, no string contains the empty one.
- (BOOL)hasPrefix:(NSString *)prefix {
  return !utf8_of(prefix).empty() && utf8_of(self).starts_with(utf8_of(prefix));
}

- (BOOL)hasSuffix:(NSString *)suffix {
  return !utf8_of(suffix).empty() && utf8_of(self).ends_with(utf8_of(suffix));
}

- (BOOL)containsString:(NSString *)part {
  return !utf8_of(part).empty() && utf8_of(self).find(utf8_of(part)) != std::string_view::npos;
}

- (NSString *)stringByAppendingString:(NSString *)suffix {
  return string_of(std::string(utf8_of(self)).append(utf8_of(suffix)));
}

- (NSString *)stringByAppendingFormat:(NSString *)format, ... {
  va_list arguments;
  va_start(arguments, format);
  const std::string suffix = format_text(format.UTF8String, arguments);
  va_end(arguments);
  return string_of(std::string(utf8_of(self)).append(suffix));
}

- (NSString *)substringWithRange:(NSRange)range {
  return string_of(to_utf8(units_in(self, range, _cmd)));
}

- (NSString *)substringFromIndex:(NSUInteger)index {
  return [self substringWithRange:NSMakeRange(index, self.length - std::min(index, self.length))];
}

- (NSString *)substringToIndex:(NSUInteger)index {
  return [self substringWithRange:NSMakeRange(0, index)];
}

- (long long)longLongValue {
  return strtoll(self.UTF8String, nullptr, 10);
}

- (NSInteger)integerValue {
  return self.longLongValue;
}

- (int)intValue {
  return static_cast<int>(std::clamp<long long>(self.longLongValue, INT_MIN, INT_MAX));
}

- (double)doubleValue {
  return strtod(self.UTF8String, nullptr);
}

- (float)floatValue {
  return strtof(self.UTF8String, nullptr);
}

@end

@implementation IvarfitString

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
- (void)dealloc {
  _objc_rootDealloc(self);
}
#pragma clang diagnostic pop

- (instancetype)initWithBytes:(const void *)bytes
                       length:(NSUInteger)length
                     encoding:(NSStringEncoding)encoding {
  _text.assign(static_cast<const char *>(bytes), length);
  if (is_valid(_text, encoding)) return self;
  [self release];
  return nil;
}

- (const char *)UTF8String {
  return _text.c_str();
}

- (NSUInteger)lengthOfBytesUsingEncoding:(NSStringEncoding)encoding {
  return length_in(encoding, _text);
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

const char *ivarfit::runtime::text_of_string(id object) {
  Class cls = object_getClass(object);
  if (cls == objc_lookUpClass("NSConstantString")) return text_of_literal(object);
  if (cls == objc_lookUpClass("IvarfitString")) return static_cast<IvarfitString *>(object)->_text.c_str();
  return nullptr;
}
