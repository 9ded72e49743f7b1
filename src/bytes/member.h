#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace ivarfit::object_bytes {

/// How a member's bytes are to be read.
enum class Reading : std::uint8_t {
  /// The type's name does not say. The likely readings are offered.
  unknown,
  signed_integer,
  unsigned_integer,
  character,
  boolean,
  floating,
  pointer,
  object,
  /// Bytes with no one value, such as a C++ object's.
  opaque,
};

/// An ivar, or one member of a structure in an ivar.
struct Member {
  std::string name;
  std::string type;
  std::uint64_t offset = 0;
  /// The bytes that it touches.
  std::uint64_t size = 0;
  /// For an array, this reads each element.
  Reading reading = Reading::unknown;
  /// 0 unless it is an array.
  std::uint64_t elements = 0;
  /// For a bit-field: its first bit in the byte at `offset`, and its width.
  std::uint16_t first_bit = 0;
  std::uint16_t bit_width = 0;
  /// Printed after the value.
  std::string remark;
};

/// Up to 8 bytes, least significant first.
std::uint64_t integer_in(std::span<const std::uint8_t> bytes);

/// "0x", and at least `digits` digits.
std::string hex(std::uint64_t value, std::size_t digits = 1);

/// The member's bytes as one hexadecimal number, or nothing if they do not fit a word.
std::string raw_text(const Member& member, std::span<const std::uint8_t> bytes);

std::string value_text(const Member& member, std::span<const std::uint8_t> bytes);

}  // namespace ivarfit::object_bytes
