#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// A short string as a tagged pointer's payload: its length in the low four bits, and its characters above.
// Up to 7 are bytes, first lowest. Longer ones are indexes into an alphabet, first highest.
namespace ivarfit::runtime {

/// Which strings a device can tag depends on this order: 8 or 9 characters may use it all, 10 or 11 its half.
inline constexpr std::string_view packing_alphabet =
    "eilotrm.apdnsIc ufkMShjTRxgC4013bDNvwyUL2O856P-B79AFKEWV_zGJ/HYX";

constexpr unsigned bits_per_character(std::size_t length) {
  if (length <= 7) return 8;
  return length <= 9 ? 6 : 5;
}

inline std::optional<std::uint64_t> pack_text(std::string_view text) {
  if (text.empty() || text.size() > 11) return std::nullopt;
  const unsigned width = bits_per_character(text.size());
  const bool is_bytes = width == 8;
  std::uint64_t packed = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const std::size_t code = is_bytes ? static_cast<unsigned char>(text[text.size() - 1 - index])
                                      : packing_alphabet.find(text[index]);
    if (code >= (is_bytes ? 0x80U : 1U << width)) return std::nullopt;
    packed = packed << width | code;
  }
  return packed << 4 | text.size();
}

inline std::string unpack_text(std::uint64_t payload) {
  std::string text(payload & 0xf, '\0');
  const unsigned width = bits_per_character(text.size());
  payload >>= 4;
  for (std::size_t index = 0; index < text.size(); ++index, payload >>= width) {
    const std::size_t code = payload & ((1U << width) - 1);
    if (width == 8) {
      text[index] = static_cast<char>(code);
    } else {
      text[text.size() - 1 - index] = packing_alphabet[code];
    }
  }
  return text;
}

}  // namespace ivarfit::runtime
