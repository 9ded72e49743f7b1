#include "project/targets/path_pattern.h"

#include <fnmatch.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "project/targets/node.h"

namespace ivarfit::project {
namespace {

std::vector<std::string> without_braces(std::string_view glob, Allowance& allowance) {
  std::vector<std::string> plain;
  for (std::vector<std::string> waiting{std::string(glob)}; !waiting.empty();) {
    const std::string next = std::move(waiting.back());
    waiting.pop_back();
    const std::size_t close = next.find('}');
    const std::size_t open = close == std::string::npos ? close : next.rfind('{', close);
    if (open == std::string::npos) {
      plain.push_back(next);
      continue;
    }
    for (const llvm::StringRef choice : llvm::split(llvm::StringRef(next).slice(open + 1, close), ',')) {
      // Each pattern is tried on many files, so it is charged more than its size.
      allowance.spend(next.size() + 1024);
      waiting.push_back(next.substr(0, open) + choice.str() + next.substr(close + 1));
    }
  }
  return plain;
}

}  // namespace

std::string path_from(std::string_view folder, std::string_view path) {
  llvm::SmallString<256> whole(path.starts_with('/') ? "" : folder);
  llvm::sys::path::append(whole, path);
  llvm::sys::path::remove_dots(whole, true);
  return whole.str().str();
}

std::vector<PathPattern> PathPattern::from_glob(std::string_view folder, std::string_view glob,
                                                Allowance& allowance) {
  if (!is_known(glob)) return {};
  std::vector<PathPattern> patterns;
  for (const llvm::StringRef plain : without_braces(glob, allowance)) {
    const std::size_t wildcard = plain.find_first_of("*?[");
    const std::size_t rest =
        wildcard == llvm::StringRef::npos ? plain.size() : plain.rfind('/', wildcard) + 1;
    PathPattern& pattern = patterns.emplace_back(path_from(folder, plain.take_front(rest)));
    for (const llvm::StringRef name : llvm::split(plain.drop_front(rest), '/')) {
      if (!name.empty()) pattern.names_.push_back(name.lower());
    }
  }
  return patterns;
}

bool PathPattern::covers(std::string_view rest) const {
  if (names_.empty()) return true;
  // reached[n]: the path so far can be matched by the first n wildcards.
  std::vector<bool> reached(names_.size() + 1);
  reached[0] = true;
  for (const llvm::StringRef name : llvm::split(rest, '/')) {
    std::vector<bool> next(reached.size());
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (!reached[index]) continue;
      if (names_[index] == "**" && index + 1 < names_.size()) {
        reached[index + 1] = next[index] = true;
      } else if (fnmatch(names_[index].c_str(), name.str().c_str(), 0) == 0) {
        next[index + 1] = true;
      }
    }
    reached = std::move(next);
  }
  return reached.back();
}

}  // namespace ivarfit::project
