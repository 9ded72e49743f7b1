#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Files of live instance counts. Every parser here is a pure function of its text.
namespace ivarfit::counts {

struct CountRow {
  std::string name;
  std::uint64_t count = 0;
  /// The mean malloc_size, where the file gives it.
  std::optional<double> average;
  /// How far rounding in the file may have moved `average`.
  double rounding = 0;
  /// The image that implements the class, where the file gives it.
  std::string binary;
};

/// Reads the output of `heap`, or a CSV of class and count. `file` is for messages.
std::vector<CountRow> parse_counts(std::string_view text, std::string_view file);

/// Absent if `text` is not the output of `heap`, nor rows cut from it.
std::optional<std::vector<CountRow>> parse_heap(std::string_view text, std::string_view file);

std::vector<CountRow> parse_count_table(std::string_view text, std::string_view file);

/// A whole number as people and spreadsheets write it: 1234, 1,234, 1 234, 1'234, 1234.0 or 1.234E+03.
/// With `decimal_comma`, it is 1.234 and 1234,0 instead.
std::optional<std::uint64_t> parse_count(std::string_view text, bool decimal_comma = false);

}  // namespace ivarfit::counts
