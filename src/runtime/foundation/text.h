#pragma once

#include <Foundation/Foundation.h>

#include <string>

namespace ivarfit::runtime {

/// Empty for nil. Unlike -UTF8String, it makes no object for a tagged string.
std::string utf8_of(NSString *string);

/// An autoreleased, immutable string, tagged if the text fits.
NSString *string_of(std::string text);

}  // namespace ivarfit::runtime
