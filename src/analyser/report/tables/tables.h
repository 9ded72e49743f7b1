#pragma once

#include <llvm/Support/raw_ostream.h>

#include <string>
#include <string_view>
#include <vector>

// CSV and Markdown, in which a name stays text whatever it holds.
namespace ivarfit::report {

using Cells = std::vector<std::string>;

/// A cell that a spreadsheet would run as a formula gets a leading apostrophe.
void write_csv_row(llvm::raw_ostream& out, const Cells& cells);

std::string markdown_text(std::string_view text);

/// The first row is the header; `alignment` has an 'l' or an 'r' for each column. Cells are escaped here.
void write_markdown_table(llvm::raw_ostream& out, const std::vector<Cells>& rows, std::string_view alignment);

}  // namespace ivarfit::report
