#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Path.h>
#include <zip.h>

#include <array>

#include "layout/error.h"
#include "macho/binary.h"
#include "macho/limits.h"

namespace ivarfit::macho {
namespace {

/// Inflated entries are kept for the reader up to this much, and inflated again past it.
constexpr std::uint64_t zip_bytes_kept = 512ULL << 20;

class ZipFile {
 public:
  explicit ZipFile(Contents contents) : contents_(std::move(contents)) {
    zip_error_t error;
    zip_error_init(&error);
    const auto forget_error = llvm::make_scope_exit([&] { zip_error_fini(&error); });
    zip_source_t* source =
        zip_source_buffer_create(contents_->getBufferStart(), contents_->getBufferSize(), 0, &error);
    if (source != nullptr) zip_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    if (zip_) return;
    zip_source_free(source);
    throw Error("the zip file is cut or damaged: {}", zip_error_code_zip(&error) == ZIP_ER_NOZIP
                                                          ? "its table of contents is missing"
                                                          : zip_error_strerror(&error));
  }

  [[nodiscard]] std::uint64_t count() const {
    return static_cast<std::uint64_t>(zip_get_num_entries(zip_.get(), 0));
  }

  [[nodiscard]] zip_stat_t entry(std::uint64_t index) const {
    zip_stat_t stat;
    if (zip_stat_index(zip_.get(), index, 0, &stat) != 0) throw Error("{}", zip_strerror(zip_.get()));
    return stat;
  }

  [[nodiscard]] Format format(const zip_stat_t& entry) const {
    std::array<char, signature_size> start{};
    const std::size_t size = std::min<std::uint64_t>(entry.size, start.size());
    inflate(entry, {start.data(), size});
    return format_of({start.data(), size});
  }

  [[nodiscard]] Contents read(const zip_stat_t& entry) const {
    auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(entry.size);
    if (!buffer) throw Error("there is no memory for its {} bytes", entry.size);
    inflate(entry, buffer->getBuffer());
    return buffer;
  }

 private:
  void inflate(const zip_stat_t& entry, llvm::MutableArrayRef<char> into) const {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip_.get(), entry.index, 0),
                                                                  zip_fclose);
    if (!file) throw Error("it cannot be unpacked: {}", zip_strerror(zip_.get()));
    zip_int64_t count = zip_fread(file.get(), into.data(), into.size());
    // Only a read at the very end checks the checksum.
    if (char extra = 0; count >= 0 && into.size() == entry.size) {
      const zip_int64_t more = zip_fread(file.get(), &extra, 1);
      count = more < 0 ? more : count + more;
    }
    if (count < 0) throw Error("cut or damaged: {}", zip_file_strerror(file.get()));
    if (static_cast<std::uint64_t>(count) != into.size())
      throw Error("damaged: it does not unpack to the {} bytes that it claims", entry.size);
  }

  Contents contents_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
};

void refuse_large_entry(const zip_stat_t& entry) {
  if (entry.size > limits::zip_entry_bytes) {
    throw Error("it unpacks to {} bytes, past the limit of {} GiB for a zip entry; unpack it first",
                entry.size, limits::zip_entry_bytes >> 30);
  }
  if (entry.size > limits::zip_ratio_from_bytes && entry.size / limits::zip_ratio > entry.comp_size) {
    throw Error("it unpacks from {} to {} bytes, past the limit of {} to 1; unpack it first", entry.comp_size,
                entry.size, limits::zip_ratio);
  }
}

class ZipWalk {
 public:
  explicit ZipWalk(Findings& findings) : findings_(findings) {}

  void run(const std::string& path, const Contents& contents, bool nested) {
    const auto zip = std::make_shared<const ZipFile>(contents);
    if (zip->count() > limits::zip_entries)
      throw Error("it has {} entries, and the limit is {}", zip->count(), limits::zip_entries);
    const std::size_t found_before = findings_.binaries.size();
    std::optional<std::string> unexamined;
    for (std::uint64_t index = 0; index < zip->count(); ++index) {
      const zip_stat_t entry = zip->entry(index);
      const llvm::StringRef name = entry.name;
      if (entry.size == 0 || llvm::sys::path::filename(name).starts_with("._")) continue;
      if (entry.encryption_method != ZIP_EM_NONE)
        throw Error("the zip file needs a password; unpack it first");
      if (inflated_ > limits::zip_total_bytes)
        throw Error("its binaries unpack to more than the limit of {} GiB", limits::zip_total_bytes >> 30);

      const std::string entry_path = fmt::format("{}/{}", path, entry.name);
      const auto failure = failure_of([&] {
        const Format format = zip->format(entry);
        if (format == Format::zip && !nested && (name.ends_with(".ipa") || name.ends_with("framework.zip"))) {
          run(entry_path, read(*zip, entry), true);
        } else if (format == Format::mach_o || format == Format::fat || format == Format::archive) {
          add(entry_path, zip, entry);
        } else if (!unexamined) {
          // A large film is no fault of an app, but may be why nothing was found.
          if (const auto large = failure_of([&] { refuse_large_entry(entry); }))
            unexamined = entry_path + ": " + *large;
          if (format == Format::bitcode)
            unexamined = entry_path + ": it holds only LLVM bitcode, and no compiled code";
        }
      });
      if (failure) findings_.problems.push_back(fmt::format("{}: {}", entry_path, *failure));
      if (findings_.problems.size() > limits::damaged_classes)
        throw Error("too many of its entries are damaged");
    }
    if (unexamined && findings_.binaries.size() == found_before) findings_.problems.push_back(*unexamined);
  }

 private:
  Contents read(const ZipFile& zip, const zip_stat_t& entry) {
    refuse_large_entry(entry);
    inflated_ += entry.size;
    return zip.read(entry);
  }

  void add(const std::string& path, const std::shared_ptr<const ZipFile>& zip, const zip_stat_t& entry) {
    find_in_file(path, read(*zip, entry), false, findings_);
    if (inflated_ > zip_bytes_kept)
      findings_.binaries.back().open = [zip, entry] { return zip->read(entry); };
  }

  Findings& findings_;
  std::uint64_t inflated_ = 0;
};

}  // namespace

void find_in_zip(const std::string& path, const Contents& zip, Findings& findings) {
  ZipWalk(findings).run(path, zip, false);
}

}  // namespace ivarfit::macho
