#pragma once

#include <cstdint>

// An object that lives in its pointer: a set top bit, three bits for the class, and 60 of payload. It is the
// x86-64 iOS simulator's layout, on both processors, because one signed comparison then finds nil as well.
namespace ivarfit::runtime {

/// The top four bits.
enum class Tag : std::uint8_t { string = 0xa, number = 0xb };

inline constexpr int payload_bits = 60;
inline constexpr std::uint64_t payload_mask = (std::uint64_t{1} << payload_bits) - 1;

inline bool is_tagged(const void* object) { return reinterpret_cast<std::intptr_t>(object) < 0; }
inline bool is_nil_or_tagged(const void* object) { return reinterpret_cast<std::intptr_t>(object) <= 0; }

inline Tag tag_of(const void* object) {
  return static_cast<Tag>(reinterpret_cast<std::uintptr_t>(object) >> payload_bits);
}

inline std::uint64_t payload_of(const void* object) {
  return reinterpret_cast<std::uintptr_t>(object) & payload_mask;
}

inline void* tagged_pointer(Tag tag, std::uint64_t payload) {
  return reinterpret_cast<void*>(static_cast<std::uint64_t>(tag) << payload_bits | (payload & payload_mask));
}

}  // namespace ivarfit::runtime
