#include "project/source_files.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <set>
#include <vector>

#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"

namespace ivarfit {

bool is_header(std::string_view path) {
  const std::string extension = llvm::sys::path::extension(path).lower();
  return extension == ".h" || extension == ".hpp" || extension == ".hh" || extension == ".hxx" ||
         extension == ".pch";
}

std::optional<Language> language_of(std::string_view path) {
  return llvm::StringSwitch<std::optional<Language>>(llvm::sys::path::extension(path))
      .Case(".c", Language::c)
      .Case(".m", Language::objc)
      .Cases(".mm", ".M", Language::objcxx)
      .Cases(".cpp", ".cc", ".cxx", ".c++", ".C", ".hpp", ".hh", ".hxx", Language::cxx)
      .Default(std::nullopt);
}

std::string real_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  return error ? path : real.string();
}

std::string display_path(std::string_view real_path) {
  std::error_code error;
  const std::string working_folder = std::filesystem::current_path(error).native() + "/";
  return std::string(real_path.substr(real_path.starts_with(working_folder) ? working_folder.size() : 0));
}

void walk_sources(const std::string& folder,
                  const std::function<bool(const std::filesystem::path&)>& should_enter,
                  const std::function<void(std::string)>& visit,
                  const std::function<bool(std::string_view)>& is_wanted) {
  namespace disk = llvm::sys::fs;
  std::vector<std::string> waiting{real_path(folder)};
  const auto take = [&](const disk::directory_entry& entry, const std::string& parent) {
    const std::string& path = entry.path();
    if (llvm::sys::path::filename(path).starts_with(".") || holds_only_assets(path)) return;
    const bool is_link = entry.type() == disk::file_type::symlink_file;
    const disk::file_type type = is_link ? disk::get_file_type(path) : entry.type();
    const std::string real = is_link ? real_path(path) : path;
    // A link to a folder above would bring in everything beside this one.
    if (type == disk::file_type::directory_file && should_enter(path) && (!is_link || !lies_in(parent, real)))
      waiting.push_back(real);
    if (type == disk::file_type::regular_file && is_wanted(path)) visit(real);
  };
  for (std::set<std::string> entered; !waiting.empty();) {
    const std::string current = std::move(waiting.back());
    waiting.pop_back();
    if (!entered.insert(current).second) continue;
    std::error_code error;
    for (disk::directory_iterator entry(current, error, false), end; !error && entry != end;
         entry.increment(error))
      take(*entry, current);
  }
}

void check_text(std::string_view text, std::string_view name) {
  if (text.size() > largest_source_file)
    throw Error("{}: a source file is limited to {} MiB", name, largest_source_file >> 20);
  if (llvm::hasUTF16ByteOrderMark({text.data(), text.size()})) {
    throw Error("{}: the file is UTF-16, which Clang does not read; save it as UTF-8", name);
  }
  if (text.substr(0, 4096).find('\0') != std::string_view::npos) {
    throw Error("{}: the file holds NUL bytes, so it is binary or UTF-16, not source that Clang reads", name);
  }
}

std::string load_source(const std::string& path) {
  std::string text = read_bytes(path, largest_source_file, "a source file");
  check_text(text, display_path(path));
  return text;
}

}  // namespace ivarfit
