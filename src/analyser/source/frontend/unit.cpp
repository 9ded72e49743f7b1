#include "source/frontend/unit.h"

#include <fmt/core.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "project/version_macros.h"
#include "source/sdk/prelude.h"

namespace ivarfit::source {

std::optional<bool> Unit::sdk_has(std::string_view constant) const {
  const std::uint32_t version = version_constant(constant);
  // The first letters tell the platforms apart: IPH, MAC, TVO and TV_, WAT.
  const auto family_of = [](llvm::StringRef name) { return name.ltrim('_').take_front(2).str(); };
  if (version == 0 || build.sdk_version.empty() ||
      family_of(constant) != family_of(sdk_macro(target.platform)))
    return std::nullopt;
  return version <= version_number(build.sdk_version);
}

bool Unit::lacks(std::string_view macro) const {
  const auto last = std::find_if(build.macros.rbegin(), build.macros.rend(),
                                 [macro](const MacroSetting& setting) { return setting.name() == macro; });
  return last != build.macros.rend() ? last->undefines : sdk_has(macro) == false;
}

std::vector<std::string> Unit::sdk_roots() const {
  if (build.sdk.empty()) return {};
  if (target.platform != Platform::maccatalyst) return {build.sdk};
  return {build.sdk + "/System/iOSSupport", build.sdk};
}

bool Unit::is_in_a_framework_or_sdk(std::string_view header) const {
  const auto [framework, file] = llvm::StringRef(header).split('/');
  const std::string below = fmt::format("/{}.framework/Headers/{}", framework.str(), file.str());
  std::vector<std::string> candidates;
  candidates.reserve(build.framework_folders.size());
  for (const std::string& folder : build.framework_folders) candidates.push_back(folder + below);
  for (const std::string& root : sdk_roots()) {
    candidates.push_back(fmt::format("{}/usr/include/{}", root, header));
    for (const char* folder : sdk_framework_folders)
      candidates.push_back(fmt::format("{}{}{}", root, folder, below));
  }
  return std::ranges::any_of(candidates, [this](const std::string& candidate) {
    return project->header_text(candidate) != nullptr;
  });
}

std::optional<std::string> Unit::locate_by_path(const Include& include, std::string_view includer) const {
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
    for (const std::string& folder : build.quote_folders) {
      if (auto found = look_in(folder)) return found;
    }
  }
  for (const std::string& folder : build.include_folders) {
    if (auto found = look_in(folder)) return found;
  }
  return std::nullopt;
}

std::optional<FoundHeader> Unit::locate_by_name(std::string_view header) const {
  const SdkHeader kind = classify(header);
  if (builtin_header(header) || kind == SdkHeader::present || kind == SdkHeader::toolchain)
    return std::nullopt;
  std::optional<FoundHeader> found = project->find_header(header, path);
  if (!found || kind == SdkHeader::foreign) return found;
  // A project may have a net/ or an os/ of its own, but its UIView.h is not <UIKit/UIView.h>.
  return llvm::StringRef(found->path).ends_with_insensitive(fmt::format("/{}", header)) ? found
                                                                                        : std::nullopt;
}

std::optional<std::string> Unit::locate(const Include& include, std::string_view includer) const {
  if (auto by_path = locate_by_path(include, includer)) return by_path;
  if (const auto by_name = locate_by_name(include.name)) return by_name->path;
  return std::nullopt;
}

std::set<std::string> Unit::reach(const std::vector<Include>& includes, std::string_view includer,
                                  const std::set<std::string>& known) const {
  std::set<std::string> reached;
  std::vector<std::pair<const std::vector<Include>*, std::string_view>> waiting{{&includes, includer}};
  std::set<std::string_view> angled_names;
  while (!waiting.empty()) {
    const auto [next, from] = waiting.back();
    waiting.pop_back();
    for (const Include& include : *next) {
      if (!include.quoted && !angled_names.insert(include.name).second) continue;
      const std::optional<std::string> header = locate(include, from);
      if (!header || known.contains(*header)) continue;
      const auto [entry, is_new] = reached.insert(*header);
      const SourceText* text = is_new ? project->header_text(*header) : nullptr;
      if (text != nullptr) waiting.emplace_back(&text->outline.includes, *entry);
    }
  }
  return reached;
}

}  // namespace ivarfit::source
