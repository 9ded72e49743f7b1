#include "driver/cache/store.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>
#include <sys/time.h>

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>
#include <vector>

namespace ivarfit::driver {
namespace {

constexpr unsigned subfolder_count = 32;
constexpr std::uint64_t disk_block = 4096;
constexpr std::size_t entry_name_length = 32;

/// The compressed value follows.
struct EntryHead {
  std::uint64_t checksum = 0;
  std::uint64_t value_size = 0;
};

std::uint64_t checksum_of(std::string_view key, llvm::ArrayRef<std::uint8_t> packed,
                          std::uint64_t value_size) {
  return llvm::xxh3_64bits(packed) ^ llvm::xxh3_64bits(llvm::StringRef(key)) ^ value_size;
}

/// The folder may be one that the user keeps other things in.
bool is_entry_name(llvm::StringRef name) {
  const llvm::StringRef stem = name.split(".tmp").first;
  return stem.size() == entry_name_length && llvm::all_of(stem, llvm::isHexDigit);
}

}  // namespace

Store::Store(std::filesystem::path folder, std::uint64_t limit_bytes)
    : folder_(std::move(folder)), share_(limit_bytes / subfolder_count) {}

std::filesystem::path Store::path_of(std::string_view key) const {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(key));
  return folder_ /
         fmt::format("{:02x}/{:016x}{:016x}", hash.low64 % subfolder_count, hash.high64, hash.low64);
}

std::optional<std::string> Store::get(std::string_view key) const {
  const std::string path = path_of(key);
  if (!llvm::sys::fs::is_regular_file(path)) return std::nullopt;
  const auto file = llvm::MemoryBuffer::getFile(path, false, false, true);
  EntryHead head;
  if (!file || (*file)->getBufferSize() < sizeof head) return std::nullopt;
  std::memcpy(&head, (*file)->getBufferStart(), sizeof head);
  const auto packed = llvm::arrayRefFromStringRef((*file)->getBuffer().drop_front(sizeof head));
  if (head.checksum != checksum_of(key, packed, head.value_size)) return std::nullopt;

  std::string value(head.value_size, '\0');
  std::size_t size = value.size();
  if (llvm::errorToBool(
          llvm::compression::zstd::decompress(packed, reinterpret_cast<std::uint8_t*>(value.data()), size)))
    return std::nullopt;
  // Its time says when it was last used.
  ::utimes(path.c_str(), nullptr);
  return value;
}

void Store::put(std::string_view key, std::string_view value) {
  namespace fs = llvm::sys::fs;
  llvm::SmallVector<std::uint8_t> packed;
  llvm::compression::zstd::compress(llvm::arrayRefFromStringRef(value), packed, 1);
  const EntryHead head{checksum_of(key, packed, value.size()), value.size()};
  const std::uint64_t needed = llvm::alignTo(sizeof head + packed.size(), disk_block);
  if (needed > share_) return;

  const std::filesystem::path path = path_of(key);
  std::uint64_t& room = room_[path.parent_path()];
  // Other processes write too, so none takes all of the room that it saw.
  room = needed <= room ? room - needed : std::min(make_room(path.parent_path(), needed), share_ / 64);

  int descriptor = -1;
  llvm::SmallString<256> temporary;
  if (fs::createUniqueFile(path.native() + ".tmp%%%%%%%%", descriptor, temporary, fs::OF_None,
                           fs::owner_read | fs::owner_write))
    return;
  llvm::raw_fd_ostream out(descriptor, true);
  out.write(reinterpret_cast<const char*>(&head), sizeof head) << llvm::toStringRef(packed);
  out.close();
  if (out.has_error() || fs::rename(temporary, path.native())) std::ignore = fs::remove(temporary);
  out.clear_error();
}

std::uint64_t Store::make_room(const std::filesystem::path& subfolder, std::uint64_t needed) const {
  namespace fs = llvm::sys::fs;
  std::ignore = fs::create_directories(subfolder.native(), true, fs::owner_all);
  std::vector<std::tuple<llvm::sys::TimePoint<>, std::uint64_t, std::string>> entries;
  std::uint64_t used = needed;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(subfolder, error), end; entry != end;
       entry.increment(error)) {
    fs::file_status status;
    if (!is_entry_name(entry->path().filename().native()) || fs::status(entry->path().native(), status))
      continue;
    const std::uint64_t size = llvm::alignTo(status.getSize(), disk_block);
    entries.emplace_back(status.getLastModificationTime(), size, entry->path());
    used += size;
  }
  if (used <= share_) return share_ - used;
  std::ranges::sort(entries);
  for (const auto& [time, size, path] : entries) {
    if (used <= share_ - share_ / 8) break;
    std::ignore = fs::remove(path);
    used -= size;
  }
  return share_ - used;
}

}  // namespace ivarfit::driver
