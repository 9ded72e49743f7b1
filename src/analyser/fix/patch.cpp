#include "fix/patch.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <vector>

namespace ivarfit::fix {
namespace {

using Lines = std::vector<std::string_view>;

/// Each with its line break.
Lines lines_of(std::string_view text) {
  Lines lines;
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

/// The shortest edit script, by Myers's greedy algorithm. Row d of `reach` holds, for each number of
/// insertions among d edits, the furthest line of `before` that they get to.
std::vector<PatchLine> edit_script(const Lines& before, const Lines& after) {
  std::vector<std::vector<std::size_t>> reach;
  const auto came_by_insertion = [&reach](std::size_t edits, std::size_t insertions) {
    return insertions == edits ||
           (insertions > 0 && reach[edits - 1][insertions] < reach[edits - 1][insertions - 1]);
  };
  const auto start_of = [&](std::size_t edits, std::size_t insertions) -> std::size_t {
    if (edits == 0) return 0;
    return came_by_insertion(edits, insertions) ? reach[edits - 1][insertions - 1]
                                                : reach[edits - 1][insertions] + 1;
  };
  std::size_t insertions = 0;
  for (bool done = false; !done;) {
    const std::size_t edits = reach.size();
    reach.emplace_back();
    for (insertions = 0; insertions <= edits && !done; insertions += done ? 0 : 1) {
      std::size_t old = start_of(edits, insertions);
      std::size_t fresh = old + 2 * insertions - edits;
      for (; old < before.size() && fresh < after.size() && before[old] == after[fresh]; ++old) ++fresh;
      reach.back().push_back(old);
      done = old == before.size() && fresh == after.size();
    }
  }

  std::vector<PatchLine> script;
  for (std::size_t edits = reach.size(); edits-- > 0;) {
    const std::size_t start = start_of(edits, insertions);
    for (std::size_t old = reach[edits][insertions]; old > start; --old)
      script.push_back({' ', before[old - 1]});
    if (edits == 0) break;
    if (came_by_insertion(edits, insertions)) {
      script.push_back({'+', after[start + 2 * insertions-- - edits - 1]});
    } else {
      script.push_back({'-', before[start - 1]});
    }
  }
  std::ranges::reverse(script);
  return script;
}

std::size_t lines_without(char mark, std::span<const PatchLine> lines) {
  return lines.size() - static_cast<std::size_t>(std::ranges::count(lines, mark, &PatchLine::mark));
}

}  // namespace

void write_patch(llvm::raw_ostream& out, std::string_view path, std::string_view before,
                 std::string_view after) {
  constexpr std::size_t context = 3;
  const std::vector<PatchLine> script = edit_script(lines_of(before), lines_of(after));
  if (path.starts_with('/')) path.remove_prefix(1);
  // A tab tells `patch` where a name with spaces ends.
  out << fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", path,
                     path.find(' ') == std::string_view::npos ? "" : "\t");
  for (std::size_t next = 0; next < script.size(); ++next) {
    if (script[next].mark == ' ') continue;
    const std::size_t first = next - std::min(next, context);
    for (std::size_t ahead = next + 1; ahead < script.size() && ahead <= next + 2 * context + 1; ++ahead) {
      if (script[ahead].mark != ' ') next = ahead;
    }
    const std::span above = std::span(script).first(first);
    const std::span hunk =
        std::span(script).subspan(first, std::min(next + context + 1, script.size()) - first);
    out << fmt::format("@@ -{},{} +{},{} @@\n", lines_without('+', above) + 1, lines_without('+', hunk),
                       lines_without('-', above) + 1, lines_without('-', hunk));
    for (const PatchLine& line : hunk)
      out << line.mark << line.text << (line.text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  }
}

}  // namespace ivarfit::fix
