#include "fix/rewrite/comments.h"

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <utility>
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

/// Where the last `// MARK:` or `#pragma mark` in a gap starts.
std::optional<std::size_t> find_section_title(llvm::StringRef text, TextRange gap) {
  const llvm::StringRef between = text.slice(gap.begin, gap.end);
  const std::size_t mark = between.contains("MARK:") ? between.rfind("MARK:") : between.rfind("pragma mark");
  if (mark == llvm::StringRef::npos || !between.take_front(mark).contains('\n')) return std::nullopt;
  const std::size_t start = text.find_first_not_of(" \t", text.rfind('\n', gap.begin + mark) + 1);
  return llvm::StringRef("/#").contains(text[start]) ? std::optional(start) : std::nullopt;
}

/// `///` and `/** */` describe one declaration.
bool has_plain_comment(llvm::StringRef text, const FieldStatement& member) {
  const llvm::StringRef comment = text.slice(member.text.begin, member.code);
  const bool documents =
      comment.size() > 3 && llvm::StringRef("/*!").contains(comment[2]) && comment[3] != comment[2];
  return comment.contains('\n') && !documents && starts_line(text, member.text.begin);
}

}  // namespace

bool has_blank_line(std::string_view text, TextRange range) {
  for (std::size_t end = text.find('\n', range.begin); end < range.end; end = text.find('\n', end + 1)) {
    if (end + 1 < range.end && ends_line(text, end + 1)) return true;
  }
  return false;
}

void find_headings(std::string_view text, std::size_t start, FieldList& list) {
  std::vector<FieldStatement>& members = list.members;
  const auto gap_before = [&](std::size_t index) {
    return TextRange{index == 0 ? start : members[index - 1].text.end, members[index].text.begin};
  };
  const auto is_commented = [&](std::size_t index) {
    return line_breaks(text, members[index].text.begin, members[index].code) != 0;
  };
  const auto is_edge = [&](std::size_t index) {
    return index == 0 || index == members.size() || members[index].label != members[index - 1].label;
  };
  const auto follows_blank = [&](std::size_t index) {
    return index < members.size() && has_blank_line(text, gap_before(index));
  };

  // A comment in the middle of plain fields is taken for the next one's own.
  bool follows_comment = false;
  for (std::size_t first = 0, end = 1; first < members.size(); first = end++) {
    const std::optional<std::size_t> title = find_section_title(text, gap_before(first));
    const bool opens_run = title || (has_plain_comment(text, members[first]) &&
                                     (is_edge(first) || follows_blank(first) || follows_comment));
    while (opens_run && !is_edge(end) && !find_section_title(text, gap_before(end)) &&
           (title || (!follows_blank(end) && !has_plain_comment(text, members[end]))))
      ++end;
    follows_comment = opens_run;
    const bool is_set_apart =
        (title || is_commented(first)) && (follows_blank(first) || follows_blank(end)) &&
        (follows_blank(first) || is_edge(first)) && (follows_blank(end) || is_edge(end));
    for (std::size_t index = first; index < end; ++index) members[index].is_set_apart = is_set_apart;
    if (!title && end == first + 1) continue;
    for (std::size_t index = first; index < end; ++index) members[index].heading = list.headings.size();
    const std::size_t begin = title ? *title : std::exchange(members[first].text.begin, members[first].code);
    list.headings.push_back({begin, members[first].text.begin});
  }
}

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
