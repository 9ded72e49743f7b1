#include "report/tables/tables.h"

#include <llvm/ADT/StringExtras.h>

namespace ivarfit::report {
namespace {

void write_csv_cell(llvm::raw_ostream& out, llvm::StringRef cell) {
  std::int64_t number = 0;
  const bool formula = cell.find_first_of("=+-@\t\r") == 0 && cell.getAsInteger(10, number);
  const bool quoted = cell.find_first_of(",\"\r\n") != llvm::StringRef::npos;
  if (quoted) out << '"';
  if (formula) out << '\'';
  for (const char character : cell) {
    if (character == '"') out << '"';
    out << character;
  }
  if (quoted) out << '"';
}

}  // namespace

void write_csv_row(llvm::raw_ostream& out, const Cells& cells) {
  llvm::interleave(cells, out, [&out](const std::string& cell) { write_csv_cell(out, cell); }, ",");
  out << '\n';
}

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    const bool inside_word = index > 0 && index + 1 < text.size() && llvm::isAlnum(text[index - 1]) &&
                             llvm::isAlnum(text[index + 1]);
    if (character == '<') {
      escaped += "&lt;";
    } else if (character == '>') {
      escaped += "&gt;";
    } else if (character == '&') {
      escaped += "&amp;";
    } else if (character == '@') {
      // In a pull request, a bare @property would notify the user of that name.
      escaped += "@&#8203;";
    } else if (character == '\n' || character == '\r') {
      escaped += ' ';
    } else {
      if (llvm::StringRef("\\`*[]|~$").contains(character) || (character == '_' && !inside_word))
        escaped += '\\';
      escaped += character;
    }
  }
  return escaped;
}

void write_markdown_table(llvm::raw_ostream& out, const std::vector<Cells>& rows,
                          std::string_view alignment) {
  for (const Cells& row : rows) {
    for (const std::string& cell : row) out << "| " << markdown_text(cell) << ' ';
    out << "|\n";
    if (&row != &rows.front()) continue;
    for (const char side : alignment) out << (side == 'r' ? "| ---: " : "| --- ");
    out << "|\n";
  }
}

}  // namespace ivarfit::report
