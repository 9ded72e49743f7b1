#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>

#include "binary/containers/binary.h"
#include "binary/limits.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"

namespace ivarfit::binary {
namespace {

namespace fs = std::filesystem;

/// Most of a checkout is such files, and opening each would take longer than a run that the cache answers.
bool is_text_or_image(llvm::StringRef path) {
  return llvm::is_contained({".h", ".m", ".mm", ".c", ".cpp", ".swift", ".strings", ".xib", ".png"},
                            llvm::sys::path::extension(path));
}

class FolderWalk {
 public:
  FolderWalk(const Exclusions& exclusions, Findings& findings)
      : exclusions_(exclusions), findings_(findings) {}

  /// Links wait until the end, so that a file is known by its real path where it has one.
  void run(const fs::path& root) {
    std::error_code error;
    const fs::path real_root = fs::canonical(root, error);
    visit(root, 0);
    for (; !links_.empty(); links_.pop_front()) {
      const auto [link, depth] = links_.front();
      const fs::path target = fs::canonical(link, error);
      const bool leads_above = lies_in(real_root, target);
      if (!error && !leads_above) visit(link, depth);
    }
  }

 private:
  void visit(const fs::path& path, unsigned depth) {
    llvm::sys::fs::file_status status;
    if (llvm::sys::fs::status(path.native(), status) || !seen_.insert(status.getUniqueID()).second) return;
    const auto failure = failure_of([&] {
      if (is_directory(status)) enter(path, depth);
      if (is_regular_file(status) && status.getSize() != 0) examine(path);
    });
    if (failure) findings_.problems.push_back(unreadable(path.native(), *failure));
  }

  void enter(const fs::path& folder, unsigned depth) {
    if (depth > limits::folder_depth)
      throw Error("it lies deeper than the limit of {} folders", limits::folder_depth);
    std::error_code error;
    std::error_code ignored;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      // Hidden names include .git, and the ._NAME files in which a Mac keeps attributes.
      const std::string& path = entry->path().native();
      const bool is_skipped = llvm::sys::path::filename(path).starts_with(".") || holds_only_assets(path) ||
                              (is_text_or_image(path) && entry->is_regular_file(ignored));
      if (!is_skipped && !exclusions_.cover(entry->path())) entries.push_back(*entry);
    }
    if (error) throw Error("{}", error.message());
    std::ranges::sort(entries, {}, &fs::directory_entry::path);
    for (const fs::directory_entry& entry : entries) {
      if (entry.is_symlink(error)) {
        links_.emplace_back(entry.path(), depth + 1);
      } else {
        visit(entry.path(), depth + 1);
      }
    }
  }

  void examine(const fs::path& path) {
    const Format format = format_of(read_start(path, signature_size));
    const fs::path extension = path.extension();
    if (is_apple_container(format)) {
      find_in_file(path, open_file(path), true, findings_);
      const std::vector<Slice>& slices = findings_.binaries.back().slices;
      const bool is_elf = std::ranges::any_of(slices, &Slice::is_elf);
      if (is_elf) findings_.bystanders.push_back(path);
      if (is_elf || !findings_.binaries.back().holds_code()) findings_.binaries.pop_back();
    } else if (format == Format::elf || format == Format::bitcode || extension == ".json" ||
               (format == Format::zip && (extension == ".ipa" || extension == ".zip"))) {
      findings_.bystanders.push_back(path);
    }
  }

  const Exclusions& exclusions_;
  Findings& findings_;
  std::set<llvm::sys::fs::UniqueID> seen_;
  std::deque<std::pair<fs::path, unsigned>> links_;
};

}  // namespace

void find_in_folder(const std::string& path, const Exclusions& exclusions, Findings& findings) {
  FolderWalk(exclusions, findings).run(path);
}

}  // namespace ivarfit::binary
