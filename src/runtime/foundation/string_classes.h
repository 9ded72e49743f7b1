#pragma once

#include <Foundation/Foundation.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "runtime/foundation/unicode.h"

// What NSString and NSMutableString share with the classes of their instances.

@interface NSMutableString (Storage)
/// The text to change. Stops the program, naming `caller`, if the string is immutable.
- (std::string *)mutableTextFor:(SEL)caller;
@end

namespace ivarfit::runtime {

enum class Mutable : std::uint8_t { no, yes };

/// An empty string on the heap, which the caller owns.
id allocate_string(Mutable is_mutable);

inline bool is_valid_in(NSStringEncoding encoding, std::string_view text) {
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  if (encoding == NSASCIIStringEncoding) return is_ascii;
  return encoding == NSUTF8StringEncoding && (is_ascii || to_utf8(to_utf16(text)) == text);
}

inline NSUInteger length_in(NSStringEncoding encoding, std::string_view text) {
  return encoding == NSUTF8StringEncoding || is_valid_in(encoding, text) ? text.size() : 0;
}

}  // namespace ivarfit::runtime
