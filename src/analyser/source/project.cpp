#include "source/project.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "project/folders.h"
#include "project/source_files.h"
#include "source/text/words.h"
#include "support/error.h"
#include "support/paths.h"

namespace ivarfit::source {
namespace {

namespace fs = std::filesystem;

bool is_within(const std::string& folder, const std::set<std::string>& roots) {
  return std::ranges::any_of(
      roots, [&](const std::string& root) { return lies_in(folder, root) && !is_common_ground(root); });
}

/// How many of an include's folders, from the last, are the folders just above `path`.
std::size_t matching_folders(llvm::StringRef name, llvm::StringRef path) {
  std::size_t count = 0;
  for (auto wanted = ++llvm::sys::path::rbegin(name), have = ++llvm::sys::path::rbegin(path);
       wanted != llvm::sys::path::rend(name) && have != llvm::sys::path::rend(path) &&
       wanted->equals_insensitive(*have);
       ++wanted, ++have) {
    ++count;
  }
  return count;
}

/// A private class's header has underscores before it.
bool starts_with_capital(llvm::StringRef name) {
  name = name.ltrim('_');
  return !name.empty() && (llvm::isUpper(name.front()) || !llvm::isASCII(name.front()));
}

/// <Kit/KitView.h> may be anywhere in the project; <folly/json.h> must not be taken for any json.h.
bool may_be(llvm::StringRef name, llvm::StringRef path) {
  const llvm::StringRef folder = llvm::sys::path::parent_path(name);
  if (folder.empty() || folder.starts_with(".") || matching_folders(name, path) > 0) return true;
  return !folder.contains('/') && (starts_with_capital(llvm::sys::path::filename(name)) ||
                                   path.contains_insensitive(("/" + folder + "/").str()));
}

bool is_under(llvm::StringRef path, llvm::StringRef folders) {
  return any_word_of(folders, [path](llvm::StringRef folder) {
    return path.contains_insensitive(("/" + folder + "/").str());
  });
}

bool is_target_source(const fs::path& file) { return language_of(file.native()) && file.stem() != "main"; }

/// Those in the folder itself, or in one below it that is no target's own, such as "Supporting Files".
std::vector<std::string> prefix_headers_for(const fs::path& folder, bool look_below) {
  std::vector<std::string> found;
  for (const fs::path& entry : entries_of(folder)) {
    if (entry.filename().native().starts_with('.')) continue;
    if (entry.extension() == ".pch") found.push_back(entry);
    if (!look_below || entry.has_extension()) continue;
    if (std::ranges::none_of(entries_of(entry), is_target_source))
      std::ranges::move(prefix_headers_for(entry, false), std::back_inserter(found));
  }
  return found;
}

}  // namespace

std::optional<std::string> enclosing_project(const fs::path& start) {
  std::optional<std::string> root;
  for (fs::path folder = start; !is_common_ground(folder); folder = folder.parent_path()) {
    for (const fs::path& entry : entries_of(folder)) {
      const std::string name = entry.filename();
      if (name == ".git" || name == "package.json") return folder;
      if (name == "Package.swift" || name == "Podfile" || name.ends_with(".xcodeproj") ||
          name.ends_with(".podspec"))
        root = folder;
    }
  }
  return root;
}

SourceText::SourceText(std::string contents) : text(std::move(contents)) {
  replace_module_imports(text);
  outline = outline_of(text);
}

const SpareText& SourceText::spare_text() const {
  return spare_text_ ? *spare_text_ : spare_text_.emplace(find_spare_text(text));
}

void Project::add_input(const std::string& path) {
  const fs::path real = real_path(path);
  std::error_code error;
  const fs::path folder = fs::is_directory(real, error) ? real : real.parent_path();
  if (folder.is_absolute() && !is_within(folder, roots_))
    unindexed_.insert(*roots_.insert(enclosing_project(folder).value_or(folder)).first);
}

void Project::add_library(const std::string& folder) {
  const std::string real = real_path(folder);
  if (!is_within(real, unindexed_)) unindexed_.insert(real);
}

void Project::add_include_folder(const std::string& folder) {
  add_library(folder);
  chosen_folders_.insert(real_path(folder));
}

void Project::walk(const std::function<void(std::string)>& visit,
                   const std::function<bool(std::string_view)>& is_wanted) const {
  for (const std::string& root : roots_)
    walk_sources(root, [&root](const fs::path&) { return !is_common_ground(root); }, visit, is_wanted);
}

void Project::index_headers() {
  for (const std::string& root : std::exchange(unindexed_, {})) {
    const bool recursive = !is_common_ground(root);
    walk_sources(
        root, [recursive](const fs::path&) { return recursive; },
        [this](const std::string& path) {
          if (is_header(path)) headers_[llvm::sys::path::filename(path).lower()].insert(path);
        });
  }
}

FoundHeader Project::best_of(const std::vector<std::string>& equals) {
  const auto differs = [&](const std::string& other) {
    const SourceText* first = header_text(equals.front());
    const SourceText* second = header_text(other);
    return first != nullptr && second != nullptr && first->text != second->text;
  };
  const auto rival = std::find_if(equals.begin() + 1, equals.end(), differs);
  return {equals.front(), rival == equals.end() ? "" : *rival};
}

std::optional<FoundHeader> Project::find_header(std::string_view name, std::string_view near) {
  note(Question::find_header, name, near);
  if (!is_header(name)) return std::nullopt;
  index_headers();
  const auto named = headers_.find(llvm::sys::path::filename(name).lower());
  if (named == headers_.end()) return std::nullopt;

  // Portable projects keep a header of one name for each system.
  const std::string_view foreign_folders = "android windows win32 linux";
  const std::string_view own_folders =
      platform_ == Platform::macos ? "apple darwin mac macos osx" : "apple darwin ios";
  std::vector<std::string> best;
  std::vector<std::string> possible;
  std::tuple<std::size_t, bool, std::size_t, bool> best_rank;
  const auto [library, rest] = llvm::StringRef(name).split('/');
  const bool names_library = !rest.empty() && !library.starts_with(".");
  for (const std::string& path : named->second) {
    const std::tuple rank(matching_folders(name, path), names_library && is_under(path, library),
                          shared_folders(near, path), is_under(path, own_folders));
    const bool for_another_system = is_under(path, foreign_folders) && !is_under(near, foreign_folders) &&
                                    !is_under("/" + std::string(name), foreign_folders);
    if (for_another_system || !may_be(name, path)) continue;
    possible.push_back(path);
    if (rank < best_rank) continue;
    if (rank > best_rank) best.clear();
    best_rank = rank;
    best.push_back(path);
  }
  if (best.empty()) return std::nullopt;
  // A folder that the user pointed out settles a choice.
  const auto was_chosen = [this](const std::string& path) { return is_within(path, chosen_folders_); };
  if (best.size() > 1 && std::ranges::any_of(best, was_chosen)) std::erase_if(best, std::not_fn(was_chosen));
  // Where no path shows the library's name, one in a folder that was pointed out fits as well as the closest.
  if (names_library && std::get<0>(best_rank) == 0 && !std::get<1>(best_rank)) {
    std::ranges::copy_if(possible, std::back_inserter(best),
                         [this](const std::string& path) { return !is_within(path, roots_); });
  }
  return best_of(best);
}

bool Project::has_namesakes(std::string_view path) {
  note(Question::has_namesakes, path);
  index_headers();
  const auto named = headers_.find(llvm::sys::path::filename(path).lower());
  return named != headers_.end() && named->second.size() > 1;
}

std::vector<std::string> Project::module_headers(std::string_view module, std::string_view near) {
  note(Question::module_headers, module, near);
  index_headers();
  const std::string folder = "/" + std::string(module) + "/include/";
  std::map<std::size_t, std::vector<std::string>, std::greater<>> by_closeness;
  for (const auto& [name, paths] : headers_) {
    for (const std::string& path : paths) {
      if (path.find(folder) != std::string::npos) by_closeness[shared_folders(near, path)].push_back(path);
    }
  }
  if (by_closeness.empty()) return {};
  std::ranges::sort(by_closeness.begin()->second);
  return by_closeness.begin()->second;
}

std::optional<FoundHeader> Project::prefix_header(std::string_view source_path) {
  note(Question::prefix_header, source_path);
  const std::string folder = llvm::sys::path::parent_path(source_path).str();
  if (const auto known = prefix_headers_.find(folder); known != prefix_headers_.end()) return known->second;
  std::optional<FoundHeader> found;
  if (!folder.empty() && !is_common_ground(folder)) {
    if (const std::vector<std::string> here = prefix_headers_for(folder, true); !here.empty()) {
      found = best_of(here);
    } else if (!roots_.contains(folder)) {
      found = prefix_header(folder);
    }
  }
  return prefix_headers_[folder] = found;
}

std::string Project::load(const std::string& path) const {
  const auto edited = edited_files_.empty() ? edited_files_.end() : edited_files_.find(real_path(path));
  std::string text = edited == edited_files_.end() ? load_source(path) : edited->second;
  if (witness_ != nullptr) witness_->loaded(path, text);
  return text;
}

bool Project::has_missed(const std::string& path) const {
  const auto known = texts_.find(path);
  return known != texts_.end() && !known->second;
}

const std::string& Project::real_path_of(const std::string& path) {
  const auto [entry, is_new] = real_paths_.try_emplace(path);
  if (is_new) entry->second = real_path(path);
  return entry->second;
}

const SourceText* Project::header_text(const std::string& path) {
  note(Question::file, path);
  const auto [entry, is_new] = texts_.try_emplace(path);
  std::error_code error;
  if (is_new && fs::is_regular_file(path, error)) {
    const auto failure = failure_of([&] { entry->second.emplace(load(path)); });
    if (failure) entry->second.emplace("").problem = *failure;
  }
  return entry->second ? &*entry->second : nullptr;
}

}  // namespace ivarfit::source
