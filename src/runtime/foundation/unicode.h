#pragma once

#include <codecvt>
#include <locale>
#include <string>
#include <string_view>

namespace ivarfit::runtime {

/// Deprecated, but with no successor in the standard; and unlike the C library's, it needs no locale.
using Utf16Converter = std::wstring_convert<std::codecvt_utf8_utf16<char16_t>, char16_t>;

/// A replacement character alone if the text is not valid.
inline std::string to_utf8(std::u16string_view text) {
  return Utf16Converter("\uFFFD").to_bytes(text.data(), text.data() + text.size());
}

inline std::u16string to_utf16(std::string_view text) {
  return Utf16Converter("", u"\uFFFD").from_bytes(text.data(), text.data() + text.size());
}

}  // namespace ivarfit::runtime
