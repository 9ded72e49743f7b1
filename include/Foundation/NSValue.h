// Boxed numbers, as @42 makes them. The small ones are tagged pointers.
#pragma once

#include <Foundation/NSObject.h>

#ifdef __OBJC__

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
// clang-format off

/// Each type that a number can be made from and read as.
#define IVARFIT_NUMBER_TYPES(each)                                                                        \
  each(BOOL, Bool, bool) each(float, Float, float) each(double, Double, double)                           \
  each(char, Char, char) each(unsigned char, UnsignedChar, unsignedChar)                                  \
  each(short, Short, short) each(unsigned short, UnsignedShort, unsignedShort)                            \
  each(int, Int, int) each(unsigned int, UnsignedInt, unsignedInt)                                        \
  each(long, Long, long) each(unsigned long, UnsignedLong, unsignedLong)                                  \
  each(long long, LongLong, longLong) each(unsigned long long, UnsignedLongLong, unsignedLongLong)        \
  each(NSInteger, Integer, integer) each(NSUInteger, UnsignedInteger, unsignedInteger)

#define IVARFIT_DECLARE_NUMBER(Type, Name, name) \
  + (NSNumber *)numberWith##Name:(Type)value;    \
  - (NSNumber *)initWith##Name:(Type)value;      \
  @property(readonly) Type name##Value;

// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

OBJC_VISIBLE
@interface NSNumber : NSObject <NSCopying>

IVARFIT_NUMBER_TYPES(IVARFIT_DECLARE_NUMBER)

@property(readonly) const char *objCType;
@property(readonly, copy) NSString *stringValue;
- (NSComparisonResult)compare:(NSNumber *)other;
- (BOOL)isEqualToNumber:(NSNumber *)other;

@end

#undef IVARFIT_DECLARE_NUMBER

#endif
