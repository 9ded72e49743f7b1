#include "support/exclusions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "support/error.h"

namespace ivarfit {

namespace paths = llvm::sys::path;

Exclusions::Exclusions(std::span<const std::string> globs) {
  constexpr std::size_t most_alternatives = 64;
  for (const std::string& glob : globs) {
    std::vector<llvm::GlobPattern> names;
    for (auto name = paths::rbegin(glob); name != paths::rend(glob); ++name) {
      // A path as the shell completes it has these around it.
      if (llvm::is_contained({".", "..", "/", "**"}, *name)) continue;
      auto pattern = llvm::expectedToStdOptional(llvm::GlobPattern::create(*name, most_alternatives));
      if (!pattern) throw Error("cannot exclude '{}': a bracket or brace is not closed", glob);
      names.push_back(std::move(*pattern));
    }
    if (names.empty()) throw Error("cannot exclude '{}': it names no file or folder", glob);
    patterns_.push_back(std::move(names));
  }
}

bool Exclusions::cover(const std::filesystem::path& path) const {
  if (empty()) return false;
  const std::string full = std::filesystem::absolute(path).lexically_normal();
  return std::ranges::any_of(patterns_, [&full](const std::vector<llvm::GlobPattern>& names) {
    auto name = paths::rbegin(full);
    for (const llvm::GlobPattern& pattern : names) {
      if (name == paths::rend(full) || !pattern.match(*name)) return false;
      ++name;
    }
    return true;
  });
}

}  // namespace ivarfit
