#include <Foundation/Foundation.h>
#include <ivarfit/stand_in.h>
#include <objc/objc-internal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <type_traits>

#include "runtime/foundation/misuse.h"
#include "runtime/foundation/root_class.h"
#include "runtime/tagged_pointer.h"

using namespace ivarfit::runtime;

namespace {

/// A tagged number has one of the first six in its low four bits, and a whole value in the 56 above.
enum class NumberType : std::uint8_t { int8, int16, int32, int64, float32, float64, uint64 };

struct Scalar {
  /// On both processors this holds every 64-bit integer and every double exactly.
  long double value;
  NumberType type;
};

}  // namespace

@interface NSNumber (Storage)
- (Scalar)scalar;
@end

IVARFIT_NAMED("__NSCFNumber")
@interface PlainNumber : NSNumber <IvarfitStandIn> {
 @public
  Scalar _scalar;
}
@end

IVARFIT_NAMED("__NSCFBoolean")
@interface BooleanNumber : NSNumber
@end

extern ClassSymbol boolean_class asm("OBJC_CLASS_$___NSCFBoolean");
constinit StaticInstance true_number{&boolean_class};
constinit StaticInstance false_number{&boolean_class};

namespace {

/// An unsigned value takes the next wider signed type, where there is one.
template <typename Value>
NumberType number_type_of(Value value) {
  if constexpr (std::is_floating_point_v<Value>) {
    return sizeof(Value) == 4 ? NumberType::float32 : NumberType::float64;
  } else {
    switch (sizeof(Value) * (std::is_signed_v<Value> ? 1 : 2)) {
      case 1:
        return NumberType::int8;
      case 2:
        return NumberType::int16;
      case 4:
        return NumberType::int32;
      default:
        return static_cast<long double>(value) > INT64_MAX ? NumberType::uint64 : NumberType::int64;
    }
  }
}

bool fits_in_pointer(long double value) {
  const bool is_negative_zero = value == 0 && std::signbit(value);
  return std::fabs(value) < 0x1p55L && value == std::trunc(value) && !is_negative_zero;
}

/// The caller owns it.
NSNumber *new_number(Scalar scalar) {
  if (fits_in_pointer(scalar.value)) {
    const auto whole = static_cast<std::uint64_t>(static_cast<std::int64_t>(scalar.value));
    return static_cast<id>(tagged_pointer(Tag::number, whole << 4 | static_cast<unsigned>(scalar.type)));
  }
  PlainNumber *number = _objc_rootAllocWithZone([PlainNumber class], nullptr);
  number->_scalar = scalar;
  return number;
}

template <typename Value>
NSNumber *new_number(Value value) {
  if constexpr (std::is_same_v<Value, BOOL>) {
    return value ? true_number.object() : false_number.object();
  } else {
    return new_number(Scalar{static_cast<long double>(value), number_type_of(value)});
  }
}

/// C's conversions, but defined for every value.
template <typename Value>
Value narrowed(long double value) {
  if constexpr (std::is_floating_point_v<Value> || std::is_same_v<Value, BOOL>) {
    return static_cast<Value>(value);
  } else {
    if (std::isnan(value)) return 0;
    return static_cast<Value>(static_cast<__int128>(std::clamp<long double>(value, INT64_MIN, UINT64_MAX)));
  }
}

}  // namespace

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are method definitions.
#define IVARFIT_DEFINE_NUMBER(Type, Name, name)                                           \
  + (NSNumber *)numberWith##Name:(Type)value { return [new_number(value) autorelease]; }  \
  - (NSNumber *)initWith##Name:(Type)value { [self release]; return new_number(value); }  \
  - (Type)name##Value { return narrowed<Type>([self scalar].value); }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

@implementation NSNumber

IVARFIT_NUMBER_TYPES(IVARFIT_DEFINE_NUMBER)

- (const char *)objCType {
  static constexpr std::array encodings{"c", "s", "i", "q", "f", "d", "Q"};
  return encodings.at(static_cast<std::size_t>([self scalar].type));
}

- (NSString *)stringValue {
  const Scalar scalar = [self scalar];
  if (scalar.type == NumberType::float32) return [NSString stringWithFormat:@"%.7Lg", scalar.value];
  if (scalar.type == NumberType::float64) return [NSString stringWithFormat:@"%.16Lg", scalar.value];
  return [NSString stringWithFormat:@"%.0Lf", scalar.value];
}

- (NSString *)description {
  return [self respondsToSelector:@selector(scalar)] ? self.stringValue : [super description];
}

- (NSComparisonResult)compare:(NSNumber *)other {
  require_object(self, _cmd, other, "the other number");
  const long double mine = [self scalar].value;
  const long double theirs = [other scalar].value;
  if (mine == theirs || (std::isnan(mine) && std::isnan(theirs))) return NSOrderedSame;
  return mine < theirs || std::isnan(mine) ? NSOrderedAscending : NSOrderedDescending;
}

- (BOOL)isEqualToNumber:(NSNumber *)other {
  return [self compare:other] == NSOrderedSame;
}

- (BOOL)isEqual:(id)other {
  return [other isKindOfClass:[NSNumber class]] && [self isEqualToNumber:other];
}

- (NSUInteger)hash {
  return isnan(self.doubleValue) ? 0 : std::hash<double>()(self.doubleValue);
}

- (id)copyWithZone:(NSZone *)zone {
  return [self retain];
}

@end

@implementation PlainNumber

IVARFIT_ROOT_DEALLOC

- (Scalar)scalar {
  if (!is_tagged(self)) return _scalar;
  // Up and down again, to extend the sign.
  const std::int64_t whole = static_cast<std::int64_t>(payload_of(self) << 4) >> 8;
  return {static_cast<long double>(whole), static_cast<NumberType>(payload_of(self) & 0xf)};
}

@end

@implementation BooleanNumber

IVARFIT_UNCOUNTED(-)

- (Scalar)scalar {
  return {self == true_number.object() ? 1.0L : 0.0L, NumberType::int8};
}

@end
