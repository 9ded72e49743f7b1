#include "source/frontend/unit.h"

#include <fmt/core.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

#include "source/sdk/sdk_headers.h"

namespace ivarfit::source {

std::optional<std::string> Unit::locate(const Include& include, std::string_view includer) const {
  const auto look_in = [&](std::string_view folder) -> std::optional<std::string> {
    llvm::SmallString<256> candidate(include.name.starts_with('/') || folder.empty()
                                         ? include.name
                                         : fmt::format("{}/{}", folder, include.name));
    llvm::sys::path::remove_dots(candidate, true);
    if (project->header_text(candidate.c_str()) == nullptr) return std::nullopt;
    return candidate.c_str();
  };
  if (include.quoted) {
    if (auto beside = look_in(llvm::sys::path::parent_path(includer))) return beside;
  }
  for (const std::string& folder : options.include_folders) {
    if (auto found = look_in(folder)) return found;
  }
  if (builtin_header(include.name) || classify_header(include.name, target.platform) != SdkHeader::foreign)
    return std::nullopt;
  if (const auto found = project->find_header(include.name, path)) return found->path;
  return std::nullopt;
}

std::set<std::string> Unit::reach(const std::vector<Include>& includes, std::string_view includer) const {
  std::set<std::string> reached;
  std::vector<std::pair<const std::vector<Include>*, std::string_view>> waiting{{&includes, includer}};
  std::set<std::string_view> angled_names;
  while (!waiting.empty()) {
    const auto [next, from] = waiting.back();
    waiting.pop_back();
    for (const Include& include : *next) {
      if (!include.quoted && !angled_names.insert(include.name).second) continue;
      const std::optional<std::string> header = locate(include, from);
      if (!header) continue;
      const auto [entry, is_new] = reached.insert(*header);
      const SourceText* text = is_new ? project->header_text(*header) : nullptr;
      if (text != nullptr) waiting.emplace_back(&text->outline.includes, *entry);
    }
  }
  return reached;
}

}  // namespace ivarfit::source
