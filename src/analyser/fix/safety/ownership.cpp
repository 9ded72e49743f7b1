#include "fix/safety/ownership.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

#include "project/source_files.h"
#include "source/text/words.h"
#include "support/paths.h"

namespace ivarfit::fix {
namespace {

/// A package manager's folder means the same wherever it lies.
bool is_managed(llvm::StringRef folder) {
  return llvm::is_contained({"Pods", "Carthage", "node_modules", "SourcePackages", "DerivedData", ".build"},
                            folder) ||
         folder.ends_with(".framework") || folder.ends_with(".xcframework");
}

/// These count only inside a project: the project itself may well be kept in ~/vendor.
bool is_named_as_vendored(llvm::StringRef folder) {
  std::string name = folder.lower();
  std::erase_if(name, [](char character) { return !llvm::isAlnum(character); });
  return source::is_one_of(name, {"vendor", "vendors", "vendored", "thirdparty", "thirdparties", "3rdparty",
                                  "external", "externals", "extern", "deps"});
}

/// The comments before the first line of code. A generator signs there.
llvm::StringRef opening_comments(std::string_view text) {
  const std::string start(text.substr(0, 8192));
  const std::vector<source::Word> words = source::split_words(start);
  const auto code = std::ranges::adjacent_find(words, [](const source::Word&, const source::Word& next) {
    return next.starts_line && next != "#" && next != "import";
  });
  const bool opens_with_code = !words.empty() && words.front() != "#" && words.front() != "import";
  if (!opens_with_code && code == words.end()) return text.substr(0, start.size());
  return text.substr(
      0, static_cast<std::size_t>((opens_with_code ? words.front() : code[1]).text.data() - start.data()));
}

bool is_generated(llvm::StringRef path, std::string_view text) {
  static const llvm::Regex signature(
      "do not (edit|modify|change)|don't (edit|modify)|@generated|(auto|machine)[- ]?generated|"
      "automatically generated|generated (by|using|with|from|automatically|file|code)",
      llvm::Regex::IgnoreCase);
  static const llvm::Regex name(R"([.+_-](generated|pb|pbobjc|pbrpc)\.[a-z]+$)", llvm::Regex::IgnoreCase);
  return name.match(path) ||
         llvm::sys::path::filename(llvm::sys::path::parent_path(path)).equals_insensitive("generated") ||
         signature.match(opening_comments(text));
}

bool is_writable(const std::string& path) {
  const llvm::ErrorOr<llvm::sys::fs::perms> permissions = llvm::sys::fs::getPermissions(path);
  return permissions && (*permissions & llvm::sys::fs::all_write) != 0 && llvm::sys::fs::can_write(path);
}

}  // namespace

std::optional<std::string> vendor_folder_of(const std::string& path, const std::set<std::string>& roots) {
  const std::string working_folder = real_path(".");
  for (llvm::StringRef folder = llvm::sys::path::parent_path(path); folder.size() > 1;
       folder = llvm::sys::path::parent_path(folder)) {
    const llvm::StringRef name = llvm::sys::path::filename(folder);
    if (is_managed(name)) return name.str();
    const auto holds_it = [folder](const std::string& root) {
      return folder != root && lies_in(folder.str(), root);
    };
    if (is_named_as_vendored(name) && (holds_it(working_folder) || std::ranges::any_of(roots, holds_it)))
      return name.str();
  }
  return std::nullopt;
}

std::optional<std::string> reason_not_to_edit(const std::string& path, std::string_view text,
                                              const std::set<std::string>& roots) {
  if (const std::optional<std::string> folder = vendor_folder_of(path, roots))
    return fmt::format("{} is vendored code, in {}; change it where it comes from", display_path(path),
                       *folder);
  if (is_generated(path, text))
    return fmt::format("{} is generated; change what it is made from", display_path(path));
  if (!is_writable(path)) return fmt::format("{} is read-only", display_path(path));
  return std::nullopt;
}

}  // namespace ivarfit::fix
