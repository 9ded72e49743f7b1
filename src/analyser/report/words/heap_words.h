#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "counts/census.h"

// A heap in words, shared by every format.
namespace ivarfit::report {

/// "640 bytes", "22.8 MB" or "1.44 GB", in powers of ten.
std::string rounded_bytes(std::uint64_t count);

/// "13440", "~13440" for an estimate, or "≥13440" for a lower bound.
std::string marked_total(counts::Total total);

/// What share of the heap the report's types explain.
std::string describe(const counts::HeapShare& share);

/// The largest rows that name no type of the report.
std::vector<std::vector<std::string>> rest_of_heap(const counts::Census& census);
inline constexpr std::array rest_of_heap_header{"bytes", "share", "count", "name", "binary"};
inline constexpr std::string_view rest_of_heap_alignment = "rrrll";

}  // namespace ivarfit::report
