#pragma once

#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "binary/containers/containers.h"
#include "model/codes.h"
#include "support/exclusions.h"

// Finding binaries comes before reading any, since together they decide which slice is read.
namespace ivarfit::binary {

using Contents = std::shared_ptr<const llvm::MemoryBuffer>;

struct Binary {
  /// Within a zip file, that file's path and then the entry's.
  std::string path;
  std::vector<Slice> slices;
  /// A folder may hold more than fits in memory, so its files are opened again to be read.
  std::function<Contents()> open;
  bool on_disk = false;

  /// A Debian package or a Windows library is an archive too.
  [[nodiscard]] bool holds_code() const {
    return std::ranges::any_of(slices,
                               [](const Slice& slice) { return slice.fault || !slice.arch_name.empty(); });
  }
};

struct Findings {
  std::vector<Binary> binaries;
  /// In a folder: files that are seldom what it was passed for, so the caller decides.
  /// They are ELF and bitcode files, and those named *.ipa, *.zip or *.json.
  std::vector<std::string> bystanders;
  std::vector<Remark> problems;
};

/// Maps the file. Throws if it cannot be read, or is past the size limit.
Contents open_file(const std::string& path);

/// Reads a pipe, or standard input for "-", to its end or to the limit.
Contents read_stream(const std::string& path);

/// Adds a file whose format_of() is not `other`, or the binaries within it if it is a zip file.
void find_in_file(const std::string& path, const Contents& contents, bool on_disk, Findings& findings);

/// Adds every Mach-O file and archive below `path`, each once.
void find_in_folder(const std::string& path, const Exclusions& exclusions, Findings& findings);

/// Adds every Mach-O file and archive in a zip file, which is never unpacked to disk.
void find_in_zip(const std::string& path, const Contents& zip, Findings& findings);

}  // namespace ivarfit::binary
