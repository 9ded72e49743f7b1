#include "project/source_files.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/ConvertUTF.h>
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
  std::set<std::string> entered;
  for (std::vector<std::string> waiting{real_path(folder)}; !waiting.empty();) {
    const std::string current = std::move(waiting.back());
    waiting.pop_back();
    if (!entered.insert(current).second) continue;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(current, error), end; entry != end;
         entry.increment(error)) {
      const std::string& path = entry->path().native();
      if (llvm::sys::path::filename(path).starts_with(".")) continue;
      const auto real = [&] { return entry->is_symlink(error) ? real_path(path) : path; };
      if (entry->is_directory(error)) {
        // A link to a folder above would bring in everything beside this one.
        if (should_enter(entry->path()) && !lies_in(current, real())) waiting.push_back(real());
      } else if (is_wanted(path) && entry->is_regular_file(error)) {
        visit(real());
      }
    }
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
