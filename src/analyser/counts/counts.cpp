#include "counts/counts.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace ivarfit::counts {
namespace {

/// Instruments lists its totals among the categories, and memory that is mapped beside the heap.
void take_totals_of_instruments(Counts& counts) {
  const auto bare = [](const CountRow& row) { return llvm::StringRef(row.name).trim("* "); };
  const auto heap = std::ranges::find(counts.rows, "All Heap Allocations", bare);
  const auto all = std::ranges::find(counts.rows, "All Heap & Anonymous VM", bare);
  const bool heap_only = heap != counts.rows.end();
  if (heap_only || all != counts.rows.end()) counts.heap_bytes = (heap_only ? heap : all)->bytes;
  std::erase_if(counts.rows, [&](const CountRow& row) {
    return bare(row).starts_with("All ") || (heap_only && bare(row).starts_with("VM: "));
  });
}

}  // namespace

Counts parse_counts(std::string_view text, std::string_view file) {
  const std::string contents = with_plain_spaces(text);
  Counts counts;
  if (llvm::StringRef(contents).ltrim().starts_with("<?xml") ||
      llvm::StringRef(contents).ltrim().starts_with("<trace-")) {
    counts.rows = parse_xctrace(llvm::StringRef(contents).ltrim(), file);
  } else {
    std::optional<std::vector<CountRow>> heap = parse_heap(contents, file);
    counts.rows = heap ? std::move(*heap) : parse_count_table(contents, file);
    read_preamble(contents, counts);
  }
  take_totals_of_instruments(counts);
  if (counts.rows.empty())
    throw Error("{}:1: it holds no counts; give the output of `heap`, or a CSV of class and count", file);
  return counts;
}

}  // namespace ivarfit::counts
