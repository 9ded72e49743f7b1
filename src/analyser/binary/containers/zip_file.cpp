#include "binary/containers/zip_file.h"

#include <archive.h>
#include <archive_entry.h>
#include <llvm/ADT/ScopeExit.h>

#include <clocale>

#include "binary/limits.h"
#include "support/error.h"

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace ivarfit::binary {
namespace {

/// libarchive inflates all that it is given, and of most entries we want only the first bytes.
constexpr std::size_t zip_block_bytes = 4096;

/// libarchive drops a name that the thread's locale cannot spell.
locale_t utf8_locale() {
  for (const char* name : {"C.UTF-8", "en_US.UTF-8"}) {
    if (locale_t locale = newlocale(LC_CTYPE_MASK, name, nullptr)) return locale;
  }
  return LC_GLOBAL_LOCALE;
}

llvm::StringRef zip_failure(archive* reader) {
  const char* message = archive_error_string(reader);
  return llvm::StringRef(message != nullptr ? message : "it cannot be unpacked").trim();
}

/// Null at the end. A warning passes, since the checksum decides whether the data is sound.
archive_entry* next_zip_header(archive* reader) {
  static locale_t utf8 = utf8_locale();
  locale_t usual = uselocale(utf8);
  archive_entry* header = nullptr;
  const int status = archive_read_next_header(reader, &header);
  uselocale(usual);
  if (status == ARCHIVE_FATAL) throw Error("the zip file is cut or damaged: {}", zip_failure(reader).str());
  return status == ARCHIVE_EOF ? nullptr : header;
}

}  // namespace

ZipFile::ZipFile(Contents contents) : contents_(std::move(contents)), reader_(nullptr, archive_read_free) {
  const Reader reader = open();
  std::uint64_t start = 0;
  const auto end_last_entry = [&](std::uint64_t end) {
    if (!entries_.empty() && end > start) entries_.back().packed_size = end - start;
    start = end;
  };
  while (archive_entry* header = next_zip_header(reader.get())) {
    end_last_entry(static_cast<std::uint64_t>(archive_filter_bytes(reader.get(), 0)));
    if (entries_.size() == limits::zip_entries)
      throw Error("it has at least {} entries, and the limit is {}", entries_.size() + 1,
                  limits::zip_entries);
    const char* name = archive_entry_pathname(header);
    entries_.push_back({.index = entries_.size(),
                        .name = name != nullptr ? name : fmt::format("entry {}", entries_.size() + 1),
                        .size = static_cast<std::uint64_t>(archive_entry_size(header)),
                        .encrypted = archive_entry_is_encrypted(header) != 0});
  }
  end_last_entry(contents_->getBufferSize());
}

ZipFile::Reader ZipFile::open() const {
  Reader reader(archive_read_new(), archive_read_free);
  if (!reader) throw Error("there is no memory to unpack it");
  archive_read_support_format_zip_seekable(reader.get());
  // On a Mac, it would also unpack each resource fork.
  archive_read_set_format_option(reader.get(), "zip", "mac-ext", nullptr);
  if (archive_read_open_memory2(reader.get(), contents_->getBufferStart(), contents_->getBufferSize(),
                                zip_block_bytes) != ARCHIVE_OK)
    throw Error("the zip file is cut or damaged: its table of contents is missing");
  return reader;
}

void ZipFile::unpack(const ZipEntry& entry, llvm::MutableArrayRef<char> into) const {
  const std::scoped_lock lock(mutex_);
  if (!reader_ || entry.index < next_index_) {
    reader_ = open();
    next_index_ = 0;
  }
  // A reader that has failed reads no further entry.
  auto drop_reader = llvm::make_scope_exit([&] { reader_.reset(); });
  for (; next_index_ <= entry.index; ++next_index_) next_zip_header(reader_.get());

  la_ssize_t count = archive_read_data(reader_.get(), into.data(), into.size());
  // Only a read at the very end checks the checksum.
  if (char extra = 0; count >= 0 && into.size() == entry.size) {
    const la_ssize_t more = archive_read_data(reader_.get(), &extra, 1);
    count = more < 0 ? more : count + more;
  }
  if (count < 0) throw Error("cut or damaged: {}", zip_failure(reader_.get()).str());
  if (static_cast<std::uint64_t>(count) != into.size())
    throw Error("damaged: it does not unpack to the {} bytes that it claims", entry.size);
  drop_reader.release();
}

}  // namespace ivarfit::binary
