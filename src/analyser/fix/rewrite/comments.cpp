#include "fix/rewrite/comments.h"

#include <llvm/ADT/StringRef.h>

#include <vector>

namespace ivarfit::fix {
namespace {

std::vector<TextRange> comments_in(llvm::StringRef text, TextRange gap) {
  std::vector<TextRange> comments;
  text = text.take_front(gap.end);
  for (std::size_t begin = text.find('/', gap.begin); begin < gap.end;) {
    std::size_t end = 0;
    if (text.substr(begin).starts_with("/*")) {
      end = std::min(text.find("*/", begin + 2), gap.end - 2) + 2;
    } else {
      // A backslash continues a line, even in a comment.
      for (end = text.find('\n', begin); end < gap.end && text.take_front(end).rtrim('\r').ends_with("\\");)
        end = text.find('\n', end + 1);
      end = text.take_front(end).rtrim('\r').size();
    }
    comments.push_back({begin, end});
    begin = text.find('/', end);
  }
  return comments;
}

std::size_t line_breaks(llvm::StringRef text, std::size_t begin, std::size_t end) {
  return text.slice(begin, end).count('\n');
}

std::size_t column_at(llvm::StringRef text, std::size_t offset) {
  return offset - (text.rfind('\n', offset) + 1);
}

}  // namespace

bool starts_line(std::string_view text, std::size_t offset) {
  const llvm::StringRef before = llvm::StringRef(text).take_front(offset).rtrim(" \t");
  return before.empty() || before.ends_with("\n");
}

bool ends_line(std::string_view text, std::size_t offset) {
  const llvm::StringRef after = llvm::StringRef(text).drop_front(offset).ltrim(" \t\r");
  return after.empty() || after.starts_with("\n");
}

std::size_t end_of_trailing_comments(std::string_view text, TextRange gap) {
  // In `int a; /* b */ int b;` the comment is b's.
  if (line_breaks(text, gap.begin, gap.end) == 0 && text[gap.end] != '}') return gap.begin;
  std::size_t end = gap.begin;
  std::size_t column = SIZE_MAX;
  for (const TextRange comment : comments_in(text, gap)) {
    const std::size_t breaks = line_breaks(text, end, comment.begin);
    // Doxygen marks a comment about what stands before it with `<`.
    const bool continues =
        column_at(text, comment.begin) == column || text.substr(comment.begin + 3).starts_with('<');
    if (breaks > 1 || (breaks == 1 && !continues)) break;
    column = column_at(text, comment.begin);
    end = comment.end;
  }
  return end;
}

std::size_t start_of_leading_comments(std::string_view text, TextRange gap) {
  std::vector<TextRange> comments = comments_in(text, gap);
  std::size_t start = gap.end;
  for (; !comments.empty(); comments.pop_back()) {
    const TextRange comment = comments.back();
    const std::size_t breaks = line_breaks(text, comment.end, start);
    const bool follows_token = line_breaks(text, gap.begin, comment.begin) == 0;
    const bool heads_section = llvm::StringRef(text).slice(comment.begin, comment.end).contains("MARK:");
    if (breaks > 1 || (breaks == 1 && follows_token) || heads_section) break;
    start = comment.begin;
  }
  return start;
}

}  // namespace ivarfit::fix
