#include "fix/rewrite/spacing.h"

#include <llvm/ADT/StringRef.h>

namespace ivarfit::fix {
namespace {

/// The start of the blank lines, if any, just above the line that starts at `start`.
std::size_t start_of_blank_lines(llvm::StringRef text, std::size_t start) {
  return std::min(text.find('\n', text.take_front(start).rtrim().size()) + 1, start);
}

/// The start of the first line from `start` on that is not blank.
std::size_t end_of_blank_lines(llvm::StringRef text, std::size_t start) {
  return std::max(text.rfind('\n', text.find_first_not_of(" \t\r\n", start)) + 1, start);
}

/// Whole lines go with the blank lines on one side, where there would be nothing left between those and more
/// blank lines or a brace.
TextRange with_blank_lines(llvm::StringRef text, TextRange lines) {
  const std::size_t above = start_of_blank_lines(text, lines.begin);
  const std::size_t below = end_of_blank_lines(text, lines.end);
  if (below == lines.end && text.drop_front(below).ltrim().starts_with("}")) return {above, below};
  if (above < lines.begin || text.take_front(above).rtrim().ends_with("{")) return {lines.begin, below};
  return lines;
}

/// With its lines, if it has those to itself, and otherwise with the space on one side.
TextRange with_its_space(llvm::StringRef text, TextRange range) {
  const std::size_t begin = text.take_front(range.begin).rtrim(" \t").size();
  if (!starts_line(text, range.begin)) return {begin, range.end};
  if (!ends_line(text, range.end)) return {range.begin, text.find_first_not_of(" \t", range.end)};
  return with_blank_lines(text, {begin, text.find('\n', range.end) + 1});
}

}  // namespace

std::vector<TextRange> with_their_space(std::string_view text, std::span<const TextRange> ranges) {
  // Neighbours go as one, so that no space is removed twice.
  std::vector<TextRange> joined;
  for (const TextRange range : ranges) {
    const llvm::StringRef gap =
        joined.empty() ? "-" : llvm::StringRef(text).slice(joined.back().end, range.begin);
    const bool are_whole_lines =
        !joined.empty() && starts_line(text, joined.back().begin) && ends_line(text, range.end);
    if (gap.trim().empty() && (are_whole_lines || !gap.contains('\n'))) {
      joined.back().end = range.end;
    } else {
      joined.push_back(range);
    }
  }
  for (TextRange& range : joined) range = with_its_space(text, range);
  return joined;
}

}  // namespace ivarfit::fix
