#include "report/text/heap.h"

#include <map>

#include "report/words/heap_words.h"

namespace ivarfit::report {

void write_rest_of_heap(Writer& out, const counts::Census& census) {
  if (census.strangers().empty()) return;
  std::vector<Row> rows(1);
  for (const char* title : rest_of_heap_header) rows.back().push_back({title, Style::dim});
  for (const Cells& cells : rest_of_heap(census)) {
    Row& row = rows.emplace_back();
    for (const std::string& cell : cells) row.push_back({cell});
  }
  out.line();
  out.line("The rest of the heap:", Style::bold);
  out.table(rows, rest_of_heap_alignment, "  ");
}

void write_rest_of_heap_markdown(llvm::raw_ostream& out, const counts::Census& census) {
  if (census.strangers().empty()) return;
  std::vector<Cells> rows = rest_of_heap(census);
  rows.emplace(rows.begin(), rest_of_heap_header.begin(), rest_of_heap_header.end());
  out << "\nThe rest of the heap:\n\n";
  write_markdown_table(out, rows, rest_of_heap_alignment);
}

void write_rest_of_heap_csv(llvm::raw_ostream& out, const Cells& header, const counts::Census& census) {
  for (const counts::CountRow& stranger : census.strangers()) {
    std::map<std::string, std::string> cells{{"name", stranger.name},
                                             {"kind", "other"},
                                             {"file", stranger.binary},
                                             {"count", std::to_string(stranger.count)}};
    if (stranger.bytes)
      cells.insert({{"total_bytes", std::to_string(*stranger.bytes)}, {"total_basis", "measured"}});
    Cells row;
    for (const std::string& column : header) row.push_back(cells[column]);
    write_csv_row(out, row);
  }
}

}  // namespace ivarfit::report
