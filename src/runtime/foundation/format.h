#pragma once

#include <cstdarg>
#include <string>

namespace ivarfit::runtime {

/// printf's formatting, with %@ for an object's description and %C and %S for UTF-16. Null gives no text.
std::string format_text(const char* format, va_list arguments);

}  // namespace ivarfit::runtime
