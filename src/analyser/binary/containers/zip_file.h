#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "binary/containers/binary.h"

struct archive;

namespace ivarfit::binary {

struct ZipEntry {
  std::size_t index = 0;
  std::string name;
  std::uint64_t size = 0;
  /// Up to the next entry's data, so a little more than its own.
  std::uint64_t packed_size = 0;
  bool encrypted = false;
};

/// The entries of a zip file, through libarchive.
class ZipFile {
 public:
  /// Throws if the table of contents is damaged.
  explicit ZipFile(Contents contents);

  [[nodiscard]] const std::vector<ZipEntry>& entries() const { return entries_; }

  /// Fills `into` from the start of the entry. Only a read of all of it checks the size and the checksum.
  /// libarchive only goes forward, so this is quickest in the order of the entries.
  void unpack(const ZipEntry& entry, llvm::MutableArrayRef<char> into) const;

 private:
  using Reader = std::unique_ptr<archive, int (*)(archive*)>;

  [[nodiscard]] Reader open() const;

  Contents contents_;
  std::vector<ZipEntry> entries_;
  mutable std::mutex mutex_;
  mutable Reader reader_;
  mutable std::size_t next_index_ = 0;
};

}  // namespace ivarfit::binary
