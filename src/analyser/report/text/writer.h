#pragma once

#include <fmt/core.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"

// Text for a terminal: colour and aligned columns.
namespace ivarfit::report {

enum class Style : std::uint8_t { plain, bold, dim, good, warning, bad, accent };

Style style_of(Certainty certainty);

struct Cell {
  std::string text;
  Style style = Style::plain;
  /// It ends its row, and takes no part in sizing the columns.
  bool runs_on = false;
};

using Row = std::vector<Cell>;

class Writer {
 public:
  Writer(llvm::raw_ostream& out, bool colour) : out_(out), colour_(colour) {}

  /// Control characters, which a name could use to take over the terminal, are replaced.
  void write(std::string_view text, Style style = Style::plain);
  void line(std::string_view text = {}, Style style = Style::plain);

  /// `alignment` has an 'l' or an 'r' for each column.
  void table(const std::vector<Row>& rows, std::string_view alignment, std::string_view indent = {});

 private:
  llvm::raw_ostream& out_;
  bool colour_;
};

}  // namespace ivarfit::report
