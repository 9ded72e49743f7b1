#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Path.h>
#include <zip.h>

#include <array>

#include "binary/containers/binary.h"
#include "binary/limits.h"
#include "support/error.h"

namespace ivarfit::binary {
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
    for (const Wanted& wanted : choose_entries(path, *zip, nested)) {
      attempt(wanted.path, [&] {
        if (wanted.format != Format::zip) return add(wanted.path, zip, wanted.entry);
        run(wanted.path, read(*zip, wanted.entry), true);
      });
    }
  }

 private:
  struct Wanted {
    std::string path;
    zip_stat_t entry;
    Format format;
  };

  /// By their first bytes, so that the limits are checked before anything large is inflated.
  std::vector<Wanted> choose_entries(const std::string& path, const ZipFile& zip, bool nested) {
    std::vector<Wanted> wanted;
    // A large film is no fault of an app, but may be why nothing was found.
    std::optional<std::string> excuse;
    for (std::uint64_t index = 0; index < zip.count(); ++index) {
      const zip_stat_t entry = zip.entry(index);
      const llvm::StringRef name = entry.name;
      if (entry.size == 0 || llvm::sys::path::filename(name).starts_with("._")) continue;
      if (entry.encryption_method != ZIP_EM_NONE)
        throw Error("the zip file needs a password; unpack it first");

      const std::string entry_path = fmt::format("{}/{}", path, entry.name);
      Format format = Format::other;
      attempt(entry_path, [&] { format = zip.format(entry); });
      const bool may_hold_more = !nested && (name.ends_with(".ipa") || name.ends_with("framework.zip"));
      if (is_apple_container(format) || (format == Format::zip && may_hold_more)) {
        wanted.push_back({entry_path, entry, format});
        claimed_ += std::min<std::uint64_t>(entry.size, limits::zip_entry_bytes);
      } else if (format == Format::bitcode) {
        excuse = fmt::format("{}: {}", entry_path, only_bitcode);
      } else if (const auto large = failure_of([&] { refuse_large_entry(entry); })) {
        excuse = fmt::format("{}: {}", entry_path, *large);
      }
    }
    if (claimed_ > limits::zip_total_bytes)
      throw Error("its binaries unpack to more than the limit of {} GiB", limits::zip_total_bytes >> 30);
    if (excuse && wanted.empty()) findings_.problems.push_back({codes::unreadable_input, *excuse});
    return wanted;
  }

  void attempt(const std::string& path, llvm::function_ref<void()> work) {
    const auto failure = failure_of(work);
    if (!failure) return;
    if (++damaged_ > limits::damaged_parts)
      throw Error("more than {} of its entries are damaged", limits::damaged_parts);
    findings_.problems.push_back(unreadable(path, *failure));
  }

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
  std::uint64_t claimed_ = 0;
  std::uint64_t inflated_ = 0;
  std::size_t damaged_ = 0;
};

}  // namespace

void find_in_zip(const std::string& path, const Contents& zip, Findings& findings) {
  ZipWalk(findings).run(path, zip, false);
}

}  // namespace ivarfit::binary
