#pragma once

#include <algorithm>
#include <cstdint>

#include "sizing/alignment.h"

// From the end of a class's last ivar (its "unaligned size") to the request that +alloc makes.
namespace ivarfit::sizing {

/// CoreFoundation needs every object to be at least this large.
inline constexpr std::uint64_t minimum_request = 16;

/// What class_getInstanceSize returns. It has no floor, and ignores ivar alignment above a word.
constexpr std::uint64_t instance_size(std::uint64_t unaligned_size, std::uint64_t word_size) {
  return align_up(unaligned_size, word_size);
}

constexpr std::uint64_t slow_request(std::uint64_t unaligned_size, std::uint64_t word_size,
                                     std::uint64_t extra_bytes = 0) {
  return std::max(minimum_request, instance_size(unaligned_size, word_size) + extra_bytes);
}

/// A 64-bit class caches its word-aligned size plus this, so one mask rounds it up to 16.
inline constexpr std::uint16_t fast_size_bias = 8;
inline constexpr std::uint16_t fast_size_mask = 0x0ff8;
inline constexpr std::uint16_t fast_size_mask16 = 0x0ff0;

/// The bits that a class caches, or 0 when the size does not fit and the slow path must serve.
constexpr std::uint16_t fast_size_bits(std::uint64_t unaligned_size) {
  const std::uint64_t bits = (align_up(unaligned_size, 8) + fast_size_bias) & fast_size_mask;
  return unaligned_size <= bits ? static_cast<std::uint16_t>(bits) : 0;
}

constexpr std::uint64_t fast_request(std::uint16_t bits) { return bits & fast_size_mask16; }

constexpr std::uint64_t fast_request(std::uint16_t bits, std::uint64_t extra_bytes) {
  return align16((bits & fast_size_mask) + extra_bytes - fast_size_bias);
}

struct AllocRequest {
  std::uint64_t bytes;
  bool fast_path;
};

/// What +alloc asks calloc for. The path can change the request, but never the bucket.
constexpr AllocRequest alloc_request(std::uint64_t unaligned_size, std::uint64_t word_size,
                                     std::uint64_t extra_bytes = 0) {
  const std::uint16_t bits = word_size == 8 && unaligned_size != 0 ? fast_size_bits(unaligned_size) : 0;
  if (bits != 0) return {fast_request(bits, extra_bytes), true};
  return {slow_request(unaligned_size, word_size, extra_bytes), false};
}

}  // namespace ivarfit::sizing
