// The per-class table of Apple's heap(1):
//
//   All zones: 1198 nodes (2596400 bytes)
//
//      COUNT      BYTES       AVG   CLASS_NAME            TYPE    BINARY
//      =====      =====       ===   ==========            ====    ======
//        492    2547936    5178.7   non-object
//          5        240      48.0   Teacher               ObjC    School
//
// Names hold spaces and overflow their column, so a row is read by its words, not by position.
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <cmath>

#include "counts/numbers.h"
#include "support/error.h"

namespace ivarfit::counts {
namespace {

using llvm::StringRef;

StringRef take_word(StringRef& line) {
  const auto [word, rest] = llvm::getToken(line);
  line = rest;
  return word;
}

RowKind kind_named(StringRef word) {
  const auto* found = std::ranges::find(row_kind_names, std::string_view(word));
  return found == row_kind_names.end() ? RowKind::unstated
                                       : static_cast<RowKind>(found - row_kind_names.begin());
}

void split_name_and_binary(StringRef columns, CountRow& row) {
  constexpr std::size_t widest_gutter = 8;
  const bool has_name = columns.find_first_not_of(' ') <= widest_gutter;
  StringRef rest = columns;
  if (has_name) take_word(rest);
  while (!rest.empty()) {
    const StringRef before = columns.drop_back(rest.size());
    row.kind = kind_named(take_word(rest));
    if (row.kind == RowKind::unstated) continue;
    row.name = before.trim().str();
    row.binary = rest.trim().str();
    return;
  }
  const auto [name, binary] = columns.trim().split("  ");
  row.name = name.str();
  row.binary = binary.trim().str();
}

std::optional<CountRow> parse_heap_row(StringRef line) {
  const std::optional<std::uint64_t> count = parse_count(take_word(line));
  const std::optional<PrintedSize> total = parse_printed_size(take_word(line));
  const std::optional<PrintedSize> average = parse_printed_size(take_word(line));
  if (!count || !total || !average) return std::nullopt;
  CountRow row{.count = *count,
               .average = average->bytes,
               .rounding = average->rounding,
               .bytes = std::llround(total->bytes)};
  split_name_and_binary(line, row);
  return row;
}

bool is_heap_header(StringRef line) {
  return take_word(line) == "COUNT" && take_word(line) == "BYTES" && take_word(line) == "AVG";
}

/// Follows the output line by line. With -z there is a table a zone, which "All zones" repeats.
class HeapTables {
 public:
  HeapTables(std::string_view file, bool starts_in_table) : file_(file), in_table_(starts_in_table) {}

  void read(StringRef line, std::size_t number) {
    const bool after_blank = std::exchange(after_blank_, line.trim(" \t\r=-").empty() && !line.contains('='));
    if (line.trim(" \t\r=-").empty()) return;
    if (is_heap_header(line)) {
      if (in_all_zones_ && !all_zones_.empty())
        throw Error("{}:{}: a second snapshot starts here; give one at a time", file_, number);
      in_table_ = true;
    } else if (std::optional<CountRow> row = in_table_ ? parse_heap_row(line) : std::nullopt) {
      if (!row->name.empty()) (in_all_zones_ ? all_zones_ : by_zone_).push_back(std::move(*row));
    } else if (line.ltrim().starts_with("Zone ") || line.ltrim().starts_with("All zones")) {
      in_all_zones_ = line.ltrim().starts_with("All");
      in_table_ = false;
    } else if (in_table_ && (!after_blank || llvm::isDigit(line.ltrim().front()))) {
      throw Error("{}:{}: expected COUNT, BYTES and AVG as numbers, then a class's name", file_, number);
    } else {
      in_table_ = false;
    }
  }

  std::vector<CountRow> take() { return std::move(all_zones_.empty() ? by_zone_ : all_zones_); }

 private:
  std::string_view file_;
  bool in_table_;
  bool in_all_zones_ = false;
  bool after_blank_ = false;
  std::vector<CountRow> all_zones_;
  std::vector<CountRow> by_zone_;
};

}  // namespace

std::optional<std::vector<CountRow>> parse_heap(std::string_view text, std::string_view file) {
  const auto lines = llvm::split(text, StringRef(text).contains('\n') ? "\n" : "\r");
  const bool has_header = llvm::any_of(lines, is_heap_header);
  const auto is_blank = [](StringRef line) { return line.trim().empty(); };
  const auto first = llvm::find_if_not(lines, is_blank);
  if (!has_header && (first == lines.end() || !parse_heap_row(*first))) return std::nullopt;

  HeapTables tables(file, !has_header);
  std::size_t number = 0;
  for (const StringRef line : lines) {
    ++number;
    tables.read(is_blank(line) ? "" : line, number);
  }
  return tables.take();
}

}  // namespace ivarfit::counts
