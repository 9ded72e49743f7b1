#pragma once

#include <cstddef>
#include <cstdint>

// Past these, input is taken to be damaged and is refused. docs/binaries.md lists them.
namespace ivarfit::binary::limits {

inline constexpr std::uint64_t file_bytes = 16ULL << 30;
inline constexpr std::uint64_t stream_bytes = 1ULL << 30;
inline constexpr unsigned folder_depth = 128;

inline constexpr std::uint64_t zip_entries = 1'000'000;
inline constexpr std::uint64_t zip_entry_bytes = 2ULL << 30;
inline constexpr std::uint64_t zip_total_bytes = 16ULL << 30;
/// Real code shrinks about four times. A small entry may shrink as much as it likes.
inline constexpr std::uint64_t zip_ratio = 500;
inline constexpr std::uint64_t zip_ratio_from_bytes = 256ULL << 20;

inline constexpr std::uint64_t classes = 2'000'000;
inline constexpr std::uint64_t ivars = 1'000'000;
/// Classes of an image, records of its DWARF, or entries of a zip file.
inline constexpr std::size_t damaged_parts = 1000;
inline constexpr std::size_t name_bytes = 16 << 10;
inline constexpr std::size_t encoding_bytes = 4 << 20;
inline constexpr std::uint32_t generic_parameters = 1000;
/// Of types within types.
inline constexpr unsigned nesting = 128;

}  // namespace ivarfit::binary::limits
