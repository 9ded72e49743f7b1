#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/tables/tables.h"

namespace ivarfit::report {

/// Markdown for a pull-request comment, which GitHub refuses past 65,536 characters.
class Comment {
 public:
  explicit Comment(llvm::raw_ostream& out) : out_(out) {}

  /// Writes the header and as many rows as there is room for, then says how many were left out.
  void table(std::vector<Cells> rows, std::string_view alignment, std::size_t most_rows);
  /// The same, closed until the reader opens it.
  void folded_table(std::string_view title, std::vector<Cells> rows, std::string_view alignment);

 private:
  llvm::raw_ostream& out_;
  /// The rest is for headings and summaries.
  std::size_t room_ = 58'000;
};

}  // namespace ivarfit::report
