#include "report/text/writer.h"

#include <llvm/Support/Unicode.h>

#include <algorithm>
#include <array>

#include "support/text.h"

namespace ivarfit::report {
namespace {

/// One long C++ type must not push every other row's columns off the screen.
constexpr std::size_t widest_column = 52;

std::size_t width_of(std::string_view text) {
  const int width = llvm::sys::unicode::columnWidthUTF8(text);
  return width < 0 ? escape_controls(text).size() : static_cast<std::size_t>(width);
}

}  // namespace

Style style_of(Certainty certainty) {
  return std::array{Style::good, Style::warning, Style::bad}.at(static_cast<std::size_t>(certainty));
}

void Writer::write(std::string_view text, Style style) {
  constexpr std::array escapes{"", "\x1b[1m", "\x1b[2m", "\x1b[32m", "\x1b[33m", "\x1b[31m", "\x1b[36m"};
  const bool styled = colour_ && style != Style::plain && !text.empty();
  if (styled) out_ << escapes.at(static_cast<std::size_t>(style));
  out_ << escape_controls(text);
  if (styled) out_ << "\x1b[0m";
}

void Writer::line(std::string_view text, Style style) {
  write(text, style);
  out_ << '\n';
}

void Writer::table(const std::vector<Row>& rows, std::string_view alignment, std::string_view indent) {
  std::vector<std::size_t> widths(alignment.size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::size_t width = row[column].runs_on ? 0 : width_of(row[column].text);
      if (width <= widest_column) widths[column] = std::max(widths[column], width);
    }
  }
  for (const Row& row : rows) {
    // Spaces are held back until text follows, so that no line ends in them.
    auto pending = static_cast<unsigned>(indent.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
      const Cell& cell = row[column];
      if (widths[column] == 0 && cell.text.empty()) continue;
      const auto padding =
          static_cast<unsigned>(widths[column] - std::min(widths[column], width_of(cell.text)));
      const bool right = alignment[column] == 'r' && !cell.runs_on;
      if (right) pending += padding;
      if (!cell.text.empty()) {
        out_.indent(std::exchange(pending, 0));
        write(cell.text, cell.style);
      }
      pending += 2 + (right ? 0 : padding);
    }
    out_ << '\n';
  }
}

}  // namespace ivarfit::report
