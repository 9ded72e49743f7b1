#include "fix/replace_files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>
#include <unistd.h>

#include <csignal>
#include <tuple>
#include <vector>

#include "project/source_files.h"
#include "support/error.h"

namespace ivarfit::fix {
namespace {

/// Hidden files beside the originals. Those that are not renamed are removed.
class StagedFiles {
 public:
  StagedFiles() = default;
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;
  ~StagedFiles() {
    for (const std::string& path : paths_) std::ignore = llvm::sys::fs::remove(path);
  }

  /// Returns the path of a file that holds `text`, with the owner and permissions of `original`.
  std::string stage(const std::string& original, std::string_view text) {
    const auto check = [&original](std::error_code error) {
      if (error)
        throw Error("cannot write {}: {}; no file was changed", display_path(original), error.message());
    };
    llvm::sys::fs::file_status status;
    check(llvm::sys::fs::status(original, status));
    int descriptor = -1;
    llvm::SmallString<128> path;
    check(llvm::sys::fs::createUniqueFile(original.substr(0, original.rfind('/')) + "/.ivarfit-%%%%%%%%",
                                          descriptor, path));
    paths_.emplace_back(path);
    llvm::raw_fd_ostream out(descriptor, true);
    out << text;
    out.flush();
    // Only root may give a file away.
    std::ignore = llvm::sys::fs::changeFileOwnership(descriptor, status.getUser(), status.getGroup());
    std::error_code error = llvm::sys::fs::setPermissions(descriptor, status.permissions());
    if (!error && fsync(descriptor) != 0) error = {errno, std::generic_category()};
    out.close();
    if (out.has_error()) error = out.error();
    out.clear_error();
    check(error);
    return paths_.back();
  }

 private:
  std::vector<std::string> paths_;
};

}  // namespace

void replace_files(const FileEdits& edits) {
  // An interruption waits until the files are all old or all new.
  sigset_t every_signal;
  sigset_t mask_before;
  sigfillset(&every_signal);
  pthread_sigmask(SIG_BLOCK, &every_signal, &mask_before);
  const auto unblock =
      llvm::make_scope_exit([&mask_before] { pthread_sigmask(SIG_SETMASK, &mask_before, nullptr); });

  struct Replacement {
    std::string path;
    std::string fresh;
    /// Written beforehand, so that undoing needs no space.
    std::string backup;
  };
  StagedFiles staged;
  std::vector<Replacement> replacements;
  for (const auto& [path, edit] : edits)
    replacements.push_back({path, staged.stage(path, edit.after), staged.stage(path, edit.before)});
  for (const auto& [path, edit] : edits) {
    const auto contents = llvm::MemoryBuffer::getFile(path);
    if (!contents || (*contents)->getBuffer() != edit.before)
      throw Error("{} changed while it was being fixed; no file was changed", display_path(path));
  }
  for (std::size_t done = 0; done < replacements.size(); ++done) {
    const std::error_code error = llvm::sys::fs::rename(replacements[done].fresh, replacements[done].path);
    if (!error) continue;
    for (std::size_t undone = 0; undone < done; ++undone)
      std::ignore = llvm::sys::fs::rename(replacements[undone].backup, replacements[undone].path);
    throw Error("cannot write {}: {}; no file was changed", display_path(replacements[done].path),
                error.message());
  }
}

}  // namespace ivarfit::fix
