#include "report/words/omissions.h"

#include <algorithm>
#include <array>

namespace ivarfit::report {

std::vector<std::string> describe_omissions(const Report& report) {
  constexpr std::size_t most_lines = 10;
  constexpr std::array leaves_out{codes::input_skipped, codes::missing_submodule, codes::saved_without,
                                  codes::types_not_listed, codes::project_not_followed};
  std::vector<std::string> lines;
  lines.reserve(report.problems.size());
  for (const Remark& problem : report.problems) lines.push_back("Not read: " + problem.text);
  for (const Remark& note : report.notes) {
    if (std::ranges::count(leaves_out, note.code) != 0) lines.push_back("Note: " + note.text);
  }
  if (lines.size() <= most_lines + 1) return lines;
  const std::size_t more = lines.size() - most_lines;
  lines.resize(most_lines);
  lines.push_back(fmt::format("And {} more, which `--format json` lists.", more));
  return lines;
}

}  // namespace ivarfit::report
