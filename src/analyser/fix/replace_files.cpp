// Each new text is first written to a hidden file beside the original, so that a full disk shows before
// anything has changed. That file then takes the original's name, which no crash can leave half done.
//
// A new file would lose what belongs to the old one: its other hard links, its extended attributes, its
// owner. An original that has any of those is written over instead, while the hidden copy is still there.
#include "fix/replace_files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <csignal>
#include <tuple>

#include "project/source_files.h"
#include "support/error.h"

namespace ivarfit::fix {
namespace {

namespace fs = llvm::sys::fs;

/// Always the same for one original, so that a later run removes what a killed one left.
std::string staged_path(const std::string& original) {
  return fmt::format("{}/.ivarfit-{:016x}", llvm::sys::path::parent_path(original).str(),
                     llvm::xxh3_64bits(llvm::sys::path::filename(original)));
}

std::error_code write_text(const std::string& path, std::string_view text, fs::CreationDisposition how) {
  int descriptor = -1;
  if (const std::error_code error = fs::openFileForWrite(path, descriptor, how, fs::OF_None, fs::owner_all))
    return error;
  llvm::raw_fd_ostream out(descriptor, true);
  out << text;
  out.flush();
  std::error_code error = out.has_error() ? out.error() : fs::resize_file(descriptor, text.size());
  if (!error && fsync(descriptor) != 0) error = {errno, std::generic_category()};
  out.close();
  out.clear_error();
  return error;
}

bool has_extended_attributes(const std::string& path) {
#ifdef __APPLE__
  return listxattr(path.c_str(), nullptr, 0, 0) > 0;
#else
  return listxattr(path.c_str(), nullptr, 0) > 0;
#endif
}

std::error_code put_in_place(const std::string& path, std::string_view text) {
  const std::string staged = staged_path(path);
  fs::file_status old;
  fs::file_status fresh;
  if (const std::error_code error = fs::status(path, old)) return error;
  if (const std::error_code error = fs::status(staged, fresh)) return error;
  const bool keeps_all = old.getLinkCount() == 1 && old.getUser() == fresh.getUser() &&
                         old.getGroup() == fresh.getGroup() && !has_extended_attributes(path);
  if (!keeps_all) return write_text(path, text, fs::CD_OpenExisting);
  const std::error_code error = fs::setPermissions(staged, old.permissions());
  return error ? error : fs::rename(staged, path);
}

void check_written(std::error_code error, const std::string& path) {
  if (error) throw Error("cannot write {}: {}; no file was changed", display_path(path), error.message());
}

}  // namespace

void replace_files(const FileEdits& edits) {
  // An interruption waits until the files are all old or all new.
  sigset_t every_signal;
  sigset_t mask_before;
  sigfillset(&every_signal);
  pthread_sigmask(SIG_BLOCK, &every_signal, &mask_before);
  const auto remove_staged = [&edits] {
    for (const auto& [path, edit] : edits) std::ignore = fs::remove(staged_path(path));
  };
  const auto clean_up = llvm::make_scope_exit([&] {
    remove_staged();
    pthread_sigmask(SIG_SETMASK, &mask_before, nullptr);
  });

  remove_staged();
  for (const auto& [path, edit] : edits)
    check_written(write_text(staged_path(path), edit.after, fs::CD_CreateNew), path);
  for (const auto& [path, edit] : edits) {
    const auto contents = llvm::MemoryBuffer::getFile(path);
    if (!contents || (*contents)->getBuffer() != edit.before)
      throw Error("{} changed while it was being fixed; no file was changed", display_path(path));
  }
  for (auto next = edits.begin(); next != edits.end(); ++next) {
    const std::error_code error = put_in_place(next->first, next->second.after);
    if (!error) continue;
    remove_staged();
    for (auto done = edits.begin(); done != std::next(next); ++done)
      std::ignore = write_text(done->first, done->second.before, fs::CD_OpenExisting);
    check_written(error, next->first);
  }
}

}  // namespace ivarfit::fix
