#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/os_version.h"

// Files of live instance counts. Every parser here is a pure function of its text.
namespace ivarfit::counts {

/// heap's TYPE column.
enum class RowKind : std::uint8_t { unstated, objc, swift, c, cxx, core_foundation, malloc };

/// As heap spells them, in the enumerators' order.
inline constexpr std::array<std::string_view, 7> row_kind_names{"",    "ObjC",   "Swift", "C",
                                                                "C++", "CFType", "malloc"};
constexpr std::string_view name_of(RowKind kind) { return row_kind_names.at(static_cast<std::size_t>(kind)); }

struct CountRow {
  std::string name;
  std::uint64_t count = 0;
  /// The mean malloc_size, where the file gives it.
  std::optional<double> average;
  /// How far rounding in the file may have moved `average`.
  double rounding = 0;
  /// What all its blocks take, where the file gives it.
  std::optional<std::uint64_t> bytes;
  /// Its class_getInstanceSize, which a probe prints.
  std::optional<std::uint64_t> instance_size;
  RowKind kind = RowKind::unstated;
  /// The image that implements the class, where the file gives it.
  std::string binary;
};

struct Counts {
  std::vector<CountRow> rows;
  /// The whole heap, where the file states it.
  std::optional<std::uint64_t> heap_bytes;
  std::string process;
  std::optional<MeasuredOn> measured_on;
};

/// Reads the output of `heap`, of Instruments or of a probe, or a CSV of class and count. `file` is for
/// messages.
Counts parse_counts(std::string_view text, std::string_view file);

/// Absent if `text` is not the output of `heap`, nor rows cut from it.
std::optional<std::vector<CountRow>> parse_heap(std::string_view text, std::string_view file);

std::vector<CountRow> parse_count_table(std::string_view text, std::string_view file);

/// The Statistics table of the Allocations track, from `xctrace export`.
std::vector<CountRow> parse_xctrace(std::string_view text, std::string_view file);

/// Takes the process, the system and the heap's size from the lines above a table.
void read_preamble(std::string_view text, Counts& counts);

}  // namespace ivarfit::counts
