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
  llvm::SmallString<128> home;
  llvm::sys::path::home_directory(home);
  std::error_code error;
  return std::distance(folder.begin(), folder.end()) == 1 || folder == home.c_str() || folder == "/tmp" ||
         folder == std::filesystem::temp_directory_path(error);
}

}  // namespace ivarfit
