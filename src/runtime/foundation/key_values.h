#pragma once

#include <Foundation/Foundation.h>
#include <objc/runtime.h>

#include <string>
#include <string_view>
#include <type_traits>

#include "runtime/foundation/misuse.h"

// What key-value coding and observing share: finding a key's setter, and the types that a value may have.
namespace ivarfit::runtime {

/// The key as it appears inside a selector.
std::string capitalized(NSString *key);

/// Null if the class has none.
Method setter_for(Class cls, NSString *key);

/// The first letter of the encoding of the setter's argument.
char value_type_of(Method setter);

/// Calls `visit` with a zero of the encoded type. Stops the program, naming `caller`, if it cannot be boxed.
template <typename Visit>
auto with_value_type(char type, id object, SEL caller, NSString *key, Visit visit) {
  // clang-format off
  switch (type) {
    case '@': case '#': return visit(static_cast<id>(nil));
    case 'B': return visit(false);
    case 'c': return visit(std::int8_t{});
    case 'C': return visit(std::uint8_t{});
    case 's': return visit(std::int16_t{});
    case 'S': return visit(std::uint16_t{});
    case 'i': return visit(std::int32_t{});
    case 'I': return visit(std::uint32_t{});
    case 'q': return visit(std::int64_t{});
    case 'Q': return visit(std::uint64_t{});
    case 'f': return visit(0.0F);
    case 'd': return visit(0.0);
    default: break;
  }
  // clang-format on
  stop_in(object, caller,
          @"%@ is neither an object nor a number, and NSValue is not part of ivarfit's Foundation", key);
}

}  // namespace ivarfit::runtime
