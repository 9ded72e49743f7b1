#include <Foundation/Foundation.h>
#include <objc/objc-internal.h>

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/foundation/format.h"
#include "runtime/foundation/misuse.h"
#include "runtime/foundation/string_classes.h"
#include "runtime/foundation/text.h"
#include "runtime/foundation/unicode.h"

using namespace ivarfit::runtime;

namespace {

/// All the string's units, once the range is known to lie within them.
std::u16string units_around(NSString *string, NSRange range, SEL caller) {
  std::u16string units = to_utf16(utf8_of(string));
  if (range.location > units.size() || range.length > units.size() - range.location) {
    stop_in(string, caller, @"range {%lu, %lu} is out of bounds for a string of length %zu", range.location,
            range.length, units.size());
  }
  return units;
}

std::u16string units_in(NSString *string, NSRange range, SEL caller) {
  return units_around(string, range, caller).substr(range.location, range.length);
}

void replace_units(NSMutableString *string, SEL caller, NSRange range, NSString *replacement) {
  require_object(string, caller, replacement, "the string");
  std::u16string units = units_around(string, range, caller);
  *[string mutableTextFor:caller] =
      to_utf8(units.replace(range.location, range.length, to_utf16(utf8_of(replacement))));
}

std::vector<std::string> split_at(std::string_view text, std::string_view separator) {
  std::vector<std::string> pieces;
  for (std::size_t end = 0; !separator.empty() && (end = text.find(separator)) != std::string_view::npos;) {
    pieces.emplace_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  pieces.emplace_back(text);
  return pieces;
}

}  // namespace

// NSString has no ivars, because a literal's are fixed by the compiler. Its methods are built on -UTF8String
// and -lengthOfBytesUsingEncoding:, and a subclass need supply only the first.
@implementation NSString

// Strings come and go without NSObject's +alloc, -init and -dealloc, so that a program which has swizzled
// those can still log from them.
+ (instancetype)allocWithZone:(NSZone *)zone {
  if (self == [NSString class]) return allocate_string(Mutable::no);
  return self == [NSMutableString class] ? allocate_string(Mutable::yes)
                                         : _objc_rootAllocWithZone(self, zone);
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
  const std::string text = utf8_of(string);
  return [self initWithBytes:text.data() length:text.size() encoding:NSUTF8StringEncoding];
}

- (instancetype)initWithUTF8String:(const char *)text {
  return [self initWithCString:text encoding:NSUTF8StringEncoding];
}

- (instancetype)initWithCString:(const char *)text encoding:(NSStringEncoding)encoding {
  if (text == nullptr) stop_in([self autorelease], _cmd, @"the C string is null");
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
  stop_in_abstract(self, _cmd);
}

- (const char *)UTF8String {
  stop_in_abstract(self, _cmd);
}

- (NSUInteger)lengthOfBytesUsingEncoding:(NSStringEncoding)encoding {
  return length_in(encoding, self.UTF8String);
}

- (const char *)cStringUsingEncoding:(NSStringEncoding)encoding {
  return is_valid_in(encoding, utf8_of(self)) ? self.UTF8String : nullptr;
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

- (id)mutableCopyWithZone:(NSZone *)zone {
  return [[NSMutableString allocWithZone:zone] initWithString:self];
}

- (NSString *)description {
  return self;
}

- (NSUInteger)hash {
  return std::hash<std::string>()(utf8_of(self));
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
  return string_of(utf8_of(self) + utf8_of(suffix));
}

- (NSString *)stringByAppendingFormat:(NSString *)format, ... {
  va_list arguments;
  va_start(arguments, format);
  const std::string suffix = format_text(format.UTF8String, arguments);
  va_end(arguments);
  return string_of(utf8_of(self) + suffix);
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

- (NSRange)rangeOfString:(NSString *)part {
  const std::u16string wanted = to_utf16(utf8_of(part));
  const std::size_t found = wanted.empty() ? std::u16string::npos : to_utf16(utf8_of(self)).find(wanted);
  return found == std::u16string::npos ? NSMakeRange(NSNotFound, 0) : NSMakeRange(found, wanted.size());
}

- (NSArray<NSString *> *)componentsSeparatedByString:(NSString *)separator {
  NSMutableArray<NSString *> *components = [NSMutableArray array];
  for (const std::string &piece : split_at(utf8_of(self), utf8_of(separator))) {
    [components addObject:string_of(piece)];
  }
  return components;
}

- (NSString *)stringByReplacingOccurrencesOfString:(NSString *)part withString:(NSString *)replacement {
  return [[self componentsSeparatedByString:part] componentsJoinedByString:replacement];
}

- (NSString *)stringByPaddingToLength:(NSUInteger)length
                           withString:(NSString *)padding
                      startingAtIndex:(NSUInteger)index {
  std::u16string units = to_utf16(utf8_of(self));
  if (units.size() < length) {
    const std::u16string filler = units_around(padding, NSMakeRange(index, 1), _cmd);
    while (units.size() < length) units += filler[index++ % filler.size()];
  }
  return string_of(to_utf8(units.substr(0, length)));
}

- (BOOL)boolValue {
  const std::string text = utf8_of(self);
  const std::size_t first = text.find_first_not_of(" \t+-0");
  return first != std::string::npos &&
         std::string_view("YyTt123456789").find(text[first]) != std::string::npos;
}

- (long long)longLongValue {
  return strtoll(utf8_of(self).c_str(), nullptr, 10);
}

- (NSInteger)integerValue {
  return self.longLongValue;
}

- (int)intValue {
  return static_cast<int>(std::clamp<long long>(self.longLongValue, INT_MIN, INT_MAX));
}

- (double)doubleValue {
  return strtod(utf8_of(self).c_str(), nullptr);
}

- (float)floatValue {
  return strtof(utf8_of(self).c_str(), nullptr);
}

@end

@implementation NSMutableString

+ (instancetype)stringWithCapacity:(NSUInteger)capacity {
  return [self string];
}

- (instancetype)initWithCapacity:(NSUInteger)capacity {
  return [self init];
}

- (id)copyWithZone:(NSZone *)zone {
  const std::string text = utf8_of(self);
  return [[NSString allocWithZone:zone] initWithBytes:text.data()
                                               length:text.size()
                                             encoding:NSUTF8StringEncoding];
}

- (void)setString:(NSString *)string {
  require_object(self, _cmd, string, "the string");
  *[self mutableTextFor:_cmd] = utf8_of(string);
}

- (void)appendString:(NSString *)suffix {
  require_object(self, _cmd, suffix, "the string");
  *[self mutableTextFor:_cmd] += utf8_of(suffix);
}

- (void)appendFormat:(NSString *)format, ... {
  va_list arguments;
  va_start(arguments, format);
  const std::string suffix = format_text(format.UTF8String, arguments);
  va_end(arguments);
  *[self mutableTextFor:_cmd] += suffix;
}

- (void)insertString:(NSString *)string atIndex:(NSUInteger)index {
  replace_units(self, _cmd, NSMakeRange(index, 0), string);
}

- (void)deleteCharactersInRange:(NSRange)range {
  replace_units(self, _cmd, range, @"");
}

- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)string {
  replace_units(self, _cmd, range, string);
}

@end
