#include <llvm/Support/Path.h>

#include <array>

#include "binary/containers/binary.h"
#include "binary/containers/zip_file.h"
#include "binary/limits.h"
#include "support/error.h"

namespace ivarfit::binary {
namespace {

/// Inflated entries are kept for the reader up to this much, and inflated again past it.
constexpr std::uint64_t zip_bytes_kept = 512ULL << 20;

Format format_of_entry(const ZipFile& zip, const ZipEntry& entry) {
  std::array<char, signature_size> start{};
  const std::size_t size = std::min<std::uint64_t>(entry.size, start.size());
  zip.unpack(entry, {start.data(), size});
  return format_of({start.data(), size});
}

Contents contents_of_entry(const ZipFile& zip, const ZipEntry& entry) {
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(entry.size);
  if (!buffer) throw Error("there is no memory for its {} bytes", entry.size);
  zip.unpack(entry, buffer->getBuffer());
  return buffer;
}

void refuse_large_entry(const ZipEntry& entry) {
  if (entry.size > limits::zip_entry_bytes) {
    throw Error("it unpacks to {} bytes, past the limit of {} GiB for a zip entry; unpack it first",
                entry.size, limits::zip_entry_bytes >> 30);
  }
  if (entry.size > limits::zip_ratio_from_bytes && entry.size / limits::zip_ratio > entry.packed_size) {
    throw Error("it unpacks from at most {} to {} bytes, past the limit of {} to 1; unpack it first",
                entry.packed_size, entry.size, limits::zip_ratio);
  }
}

class ZipWalk {
 public:
  explicit ZipWalk(Findings& findings) : findings_(findings) {}

  void run(const std::string& path, const Contents& contents, bool nested) {
    const auto zip = std::make_shared<const ZipFile>(contents);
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
    ZipEntry entry;
    Format format;
  };

  /// By their first bytes, so that the limits are checked before anything large is inflated.
  std::vector<Wanted> choose_entries(const std::string& path, const ZipFile& zip, bool nested) {
    std::vector<Wanted> wanted;
    // A large film is no fault of an app, but may be why nothing was found.
    std::optional<std::string> excuse;
    for (const ZipEntry& entry : zip.entries()) {
      const llvm::StringRef name = entry.name;
      if (entry.size == 0 || llvm::sys::path::filename(name).starts_with("._")) continue;
      if (entry.encrypted) throw Error("the zip file needs a password; unpack it first");

      const std::string entry_path = fmt::format("{}/{}", path, entry.name);
      Format format = Format::other;
      if (!attempt(entry_path, [&] { format = format_of_entry(zip, entry); })) continue;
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

  bool attempt(const std::string& path, llvm::function_ref<void()> work) {
    const auto failure = failure_of(work);
    if (!failure) return true;
    if (++damaged_ > limits::damaged_parts)
      throw Error("more than {} of its entries are damaged", limits::damaged_parts);
    findings_.problems.push_back(unreadable(path, *failure));
    return false;
  }

  Contents read(const ZipFile& zip, const ZipEntry& entry) {
    refuse_large_entry(entry);
    inflated_ += entry.size;
    return contents_of_entry(zip, entry);
  }

  void add(const std::string& path, const std::shared_ptr<const ZipFile>& zip, const ZipEntry& entry) {
    find_in_file(path, read(*zip, entry), false, findings_);
    if (inflated_ > zip_bytes_kept)
      findings_.binaries.back().open = [zip, entry] { return contents_of_entry(*zip, entry); };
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
