#include "report/tables/comment.h"

#include <fmt/core.h>

namespace ivarfit::report {

void Comment::table(std::vector<Cells> rows, std::string_view alignment, std::size_t most_rows) {
  std::size_t kept = 1;
  for (; kept < rows.size() && kept <= most_rows; ++kept) {
    std::size_t length = 2;
    for (const std::string& cell : rows[kept]) length += markdown_text(cell).size() + 3;
    if (length > room_) break;
    room_ -= length;
  }
  const std::size_t left_out = rows.size() - kept;
  rows.resize(kept);
  if (kept > 1) write_markdown_table(out_, rows, alignment);
  if (left_out != 0)
    out_ << fmt::format("\n{} more are left out; the other formats have them all.\n", left_out);
}

void Comment::folded_table(std::string_view title, std::vector<Cells> rows, std::string_view alignment) {
  out_ << "<details><summary>" << markdown_text(title) << "</summary>\n\n";
  table(std::move(rows), alignment, 40);
  out_ << "\n</details>\n";
}

}  // namespace ivarfit::report
