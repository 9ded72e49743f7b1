#include "bytes/member.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace ivarfit::object_bytes {
namespace {

using Bytes = std::span<const std::uint8_t>;

constexpr std::size_t most_elements_shown = 8;
constexpr std::size_t most_bytes_shown = 32;

/// The fewest digits that read back as the same number.
template <typename Float>
std::string float_text(Float value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::int64_t sign_extended(std::uint64_t value, std::size_t width) {
  return static_cast<std::int64_t>(value << (64 - width)) >> (64 - width);
}

bool is_printable(std::uint64_t character) { return character >= ' ' && character <= '~'; }

std::string byte_list(Bytes bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes.first(std::min(bytes.size(), most_bytes_shown))) {
    text += (text.empty() ? "" : " ") + hex(byte, 2).substr(2);
  }
  return bytes.size() > most_bytes_shown ? text + " ..." : text;
}

std::string floating_text(std::uint64_t value, std::size_t width) {
  if (width == 32) return float_text(std::bit_cast<float>(static_cast<std::uint32_t>(value)));
  return width == 64 ? float_text(std::bit_cast<double>(value)) : hex(value);
}

/// Small integers and pointers are absurdly small as floating point, so a moderate value is worth offering.
std::string likely_readings(std::uint64_t value, std::size_t width) {
  std::string text =
      std::to_string(width < 8 ? static_cast<std::int64_t>(value) : sign_extended(value, width));
  if (width != 32 && width != 64) return text;
  const double magnitude = std::abs(width == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(value))
                                                : std::bit_cast<double>(value));
  if (magnitude > 1e-12 && magnitude < 1e15) {
    text += std::string(", or as a ") + (width == 32 ? "float " : "double ") + floating_text(value, width);
  }
  return text;
}

std::string scalar_text(Reading reading, std::uint64_t value, std::size_t width) {
  switch (reading) {
    case Reading::signed_integer: return std::to_string(sign_extended(value, width));
    case Reading::unsigned_integer: return std::to_string(value);
    case Reading::character: {
      const std::string number = std::to_string(sign_extended(value, width));
      return is_printable(value) ? std::string{'\'', static_cast<char>(value), '\''} + " (" + number + ")"
                                 : number;
    }
    case Reading::boolean: return value > 1 ? std::to_string(value) : value == 1 ? "YES" : "NO";
    case Reading::floating: return floating_text(value, width);
    case Reading::pointer: return value == 0 ? "NULL" : hex(value);
    case Reading::object: return value == 0 ? "nil" : hex(value);
    default: return likely_readings(value, width);
  }
}

std::uint64_t bit_field_in(const Member& member, Bytes bytes) {
  std::uint64_t value = 0;
  for (std::size_t bit = 0; bit < member.bit_width; ++bit) {
    const std::size_t position = member.first_bit + bit;
    value |= static_cast<std::uint64_t>(bytes[position / 8] >> (position % 8) & 1) << bit;
  }
  return value;
}

std::string array_text(const Member& member, Bytes bytes) {
  if (member.reading == Reading::character) {
    const Bytes text(bytes.begin(), std::ranges::find(bytes, 0));
    const bool is_text = std::ranges::all_of(text, is_printable) &&
                         std::ranges::count(bytes, 0) == std::ssize(bytes) - std::ssize(text);
    if (!is_text || text.size() > 2 * most_bytes_shown) return byte_list(bytes);
    return '"' + std::string(text.begin(), text.end()) + '"';
  }
  const std::size_t size = bytes.size() / member.elements;
  if (size == 0 || size > 8 || member.reading == Reading::unknown) return byte_list(bytes);
  std::string text = "{";
  for (std::size_t index = 0; index < std::min<std::size_t>(member.elements, most_elements_shown); ++index) {
    text += (index == 0 ? "" : ", ") +
            scalar_text(member.reading, integer_in(bytes.subspan(index * size, size)), size * 8);
  }
  return text + (member.elements > most_elements_shown ? ", ...}" : "}");
}

}  // namespace

std::uint64_t integer_in(Bytes bytes) {
  std::uint64_t value = 0;
  for (std::size_t index = bytes.size(); index-- != 0;) value = value << 8 | bytes[index];
  return value;
}

std::string hex(std::uint64_t value, std::size_t digits) {
  std::array<char, 16> buffer{};
  const std::string text(buffer.data(),
                         std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, 16).ptr);
  return "0x" + std::string(digits - std::min(digits, text.size()), '0') + text;
}

std::string raw_text(const Member& member, Bytes bytes) {
  if (member.bit_width != 0) return member.bit_width > 64 ? "" : hex(bit_field_in(member, bytes));
  return bytes.empty() || bytes.size() > 8 ? "" : hex(integer_in(bytes), 2 * bytes.size());
}

std::string value_text(const Member& member, Bytes bytes) {
  if (bytes.empty()) return "";
  if (member.reading == Reading::opaque || member.bit_width > 64) return byte_list(bytes);
  if (member.bit_width != 0)
    return scalar_text(member.reading, bit_field_in(member, bytes), member.bit_width);
  if (member.elements != 0) return array_text(member, bytes);
  return bytes.size() > 8 ? byte_list(bytes)
                          : scalar_text(member.reading, integer_in(bytes), bytes.size() * 8);
}

}  // namespace ivarfit::object_bytes
