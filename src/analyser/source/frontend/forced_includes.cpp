#include "source/frontend/forced_includes.h"

#include <fmt/core.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <utility>

namespace ivarfit::source {
namespace {

bool is_prefix_header(llvm::StringRef path) {
  return path.ends_with(".pch") || llvm::sys::path::filename(path).contains_insensitive("prefix");
}

void force_include(const FoundHeader& header, Unit& unit) {
  unit.build.forced_includes.push_back(header.path);
  if (!header.rival.empty()) unit.ambiguous_headers[header.path] = header.rival;
}

}  // namespace

void find_forced_includes(Unit& unit) {
  BuildSettings& build = unit.build;
  const std::vector<std::string> wanted = std::exchange(build.forced_includes, {});
  for (const std::string& path : wanted) {
    // Xcode passes a copy in its build folder, and `-include Name.h` may mean one in a search folder.
    const std::string name = llvm::sys::path::filename(path).str();
    const auto is_namesake = [&](const std::string& other) {
      return other != path && llvm::sys::path::filename(other) == name &&
             unit.project->header_text(other) != nullptr;
    };
    if (unit.project->header_text(path) != nullptr) {
      force_include({path}, unit);
    } else if (std::ranges::any_of(wanted, is_namesake) || builtin_header(name) ||
               unit.classify(name) != SdkHeader::foreign) {
      continue;
    } else if (const std::optional<std::string> searched = unit.locate_by_path({name}, unit.path)) {
      force_include({*searched}, unit);
    } else if (const std::optional<FoundHeader> found = unit.project->find_header(name, unit.path)) {
      force_include(*found, unit);
    } else {
      build.gaps.push_back({fmt::format("its build includes {} first, which was not found", name),
                            fmt::format("pass --include with the path of {}", name)});
    }
  }
  if (build.lists_every_forced_include || unit.path == snippet_path ||
      std::ranges::any_of(wanted, is_prefix_header))
    return;
  if (const std::optional<FoundHeader> prefix = unit.project->prefix_header(unit.path))
    force_include(*prefix, unit);
}

}  // namespace ivarfit::source
