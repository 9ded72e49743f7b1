#include "project/folders.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

#include <algorithm>

namespace ivarfit {

std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error))
    entries.push_back(entry->path());
  std::ranges::sort(entries);
  return entries;
}

bool is_common_ground(const std::filesystem::path& folder) {
  static const std::vector<std::filesystem::path> common = [] {
    llvm::SmallString<128> home;
    llvm::sys::path::home_directory(home);
    std::error_code error;
    std::vector<std::filesystem::path> folders{home.c_str(), "/tmp",
                                               std::filesystem::temp_directory_path(error)};
    // On a Mac the temporary folders are reached through links, and TMPDIR ends in a slash.
    for (const std::filesystem::path& given : std::vector(folders)) {
      if (auto real = std::filesystem::canonical(given, error); !error) folders.push_back(std::move(real));
    }
    return folders;
  }();
  return std::distance(folder.begin(), folder.end()) == 1 ||
         std::ranges::find(common, folder) != common.end();
}

}  // namespace ivarfit
