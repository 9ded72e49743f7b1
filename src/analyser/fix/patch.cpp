#include "fix/patch.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ivarfit::fix {
namespace {

using Lines = std::span<const std::string_view>;

/// Each with its line break.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

struct PatchLine {
  /// ' ', '-' or '+'.
  char mark;
  std::string_view text;
};

/// Myers's greedy algorithm. Its cost is the square of the number of edits, so it stops after a fixed number
/// of them, at whichever path has come furthest.
class EditSearch {
 public:
  EditSearch(Lines before, Lines after) : before_(before), after_(after) {
    constexpr std::size_t most_edits = 256;
    while (!is_complete() && reach_.size() <= most_edits) add_row();
  }

  /// The script for some first lines of both texts, and for all of them if it takes few enough edits.
  [[nodiscard]] std::vector<PatchLine> script() const {
    std::vector<PatchLine> script;
    std::size_t insertions = best_insertions_;
    for (std::size_t edits = best_edits_ + 1; edits-- > 0;) {
      const std::size_t start = start_of(edits, insertions);
      for (std::size_t old = reach_[edits][insertions]; old > start; --old)
        script.push_back({' ', before_[old - 1]});
      if (edits == 0) break;
      if (came_by_insertion(edits, insertions)) {
        script.push_back({'+', after_[start + 2 * insertions-- - edits - 1]});
      } else {
        script.push_back({'-', before_[start - 1]});
      }
    }
    std::ranges::reverse(script);
    return script;
  }

 private:
  [[nodiscard]] bool is_complete() const { return best_progress_ == before_.size() + after_.size(); }

  [[nodiscard]] bool came_by_insertion(std::size_t edits, std::size_t insertions) const {
    return insertions == edits ||
           (insertions > 0 && reach_[edits - 1][insertions] < reach_[edits - 1][insertions - 1]);
  }

  [[nodiscard]] std::size_t start_of(std::size_t edits, std::size_t insertions) const {
    if (edits == 0) return 0;
    return came_by_insertion(edits, insertions) ? reach_[edits - 1][insertions - 1]
                                                : reach_[edits - 1][insertions] + 1;
  }

  void add_row() {
    const std::size_t edits = reach_.size();
    reach_.emplace_back();
    for (std::size_t insertions = 0; insertions <= edits; ++insertions) {
      std::size_t old = start_of(edits, insertions);
      std::size_t fresh = old + 2 * insertions - edits;
      for (; old < before_.size() && fresh < after_.size() && before_[old] == after_[fresh]; ++old) ++fresh;
      reach_.back().push_back(old);
      if (old > before_.size() || fresh > after_.size() || old + fresh <= best_progress_) continue;
      best_progress_ = old + fresh;
      best_edits_ = edits;
      best_insertions_ = insertions;
    }
  }

  Lines before_;
  Lines after_;
  /// Row d holds, for each number of insertions among d edits, the furthest line of `before_` that they get
  /// to.
  std::vector<std::vector<std::size_t>> reach_;
  std::size_t best_progress_ = 0;
  std::size_t best_edits_ = 0;
  std::size_t best_insertions_ = 0;
};

std::size_t lines_without(char mark, std::span<const PatchLine> lines) {
  return lines.size() - static_cast<std::size_t>(std::ranges::count(lines, mark, &PatchLine::mark));
}

std::vector<PatchLine> edit_script(Lines before, Lines after) {
  std::vector<PatchLine> script;
  while (!before.empty() || !after.empty()) {
    std::vector<PatchLine> part = EditSearch(before, after).script();
    const bool is_last =
        lines_without('+', part) == before.size() && lines_without('-', part) == after.size();
    // Its end may lie in the middle of a move, and is searched again with what follows.
    if (!is_last) part.resize(part.size() - part.size() / 4);
    before = before.subspan(lines_without('+', part));
    after = after.subspan(lines_without('-', part));
    script.insert(script.end(), part.begin(), part.end());
  }
  return script;
}

/// A tab tells `patch` where a name with spaces ends. Git quotes a name with anything odder, as C would.
std::string header_name(char side, std::string_view path) {
  const std::string name = fmt::format("{}/{}", side, path.substr(path.starts_with('/') ? 1 : 0));
  const auto is_odd = [](unsigned char character) {
    return character < ' ' || character == '"' || character == '\\';
  };
  if (std::ranges::none_of(name, is_odd)) return name.find(' ') == std::string::npos ? name : name + '\t';
  std::string quoted;
  llvm::raw_string_ostream(quoted).write_escaped(name);
  return '"' + quoted + '"';
}

}  // namespace

void write_patch(llvm::raw_ostream& out, std::string_view path, std::string_view before,
                 std::string_view after) {
  constexpr std::size_t context = 3;
  const std::vector<PatchLine> script = edit_script(lines_of(before), lines_of(after));
  out << "--- " << header_name('a', path) << "\n+++ " << header_name('b', path) << '\n';
  std::size_t counted = 0;
  std::size_t old_line = 1;
  std::size_t new_line = 1;
  for (std::size_t next = 0; next < script.size(); ++next) {
    if (script[next].mark == ' ') continue;
    const std::size_t first = next - std::min(next, context);
    for (std::size_t ahead = next + 1; ahead < script.size() && ahead <= next + 2 * context + 1; ++ahead) {
      if (script[ahead].mark != ' ') next = ahead;
    }
    const std::span above = std::span(script).first(first).subspan(std::exchange(counted, first));
    old_line += lines_without('+', above);
    new_line += lines_without('-', above);
    const std::span hunk =
        std::span(script).subspan(first, std::min(next + context + 1, script.size()) - first);
    out << fmt::format("@@ -{},{} +{},{} @@\n", old_line, lines_without('+', hunk), new_line,
                       lines_without('-', hunk));
    for (const PatchLine& line : hunk)
      out << line.mark << line.text << (line.text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  }
}

}  // namespace ivarfit::fix
