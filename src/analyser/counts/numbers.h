#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "counts/counts.h"

// Numbers as tools, people and spreadsheets write them.
namespace ivarfit::counts {

/// A whole number: 1234, 1,234, 1 234, 1'234, 1234.0 or 1.234E+03.
/// With `decimal_comma`, it is 1.234 and 1234,0 instead.
std::optional<std::uint64_t> parse_count(std::string_view text, bool decimal_comma = false);

struct PrintedSize {
  double bytes = 0;
  /// One unit of its last digit.
  double rounding = 0;
};

/// 48, 48.0, 5K, 1.25MB, 48 Bytes, 13.13 KiB or 13,13 KiB.
std::optional<PrintedSize> parse_printed_size(std::string_view text);

/// Sets the row's bytes, and from them and its count its mean size.
void set_total(CountRow& row, PrintedSize total);

}  // namespace ivarfit::counts
