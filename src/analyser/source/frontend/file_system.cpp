#include "source/frontend/file_system.h"

#include <fmt/core.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/Support/Path.h>

#include <list>

#include "project/source_files.h"
#include "source/sdk/sdk_headers.h"
#include "source/sdk/swift_header.h"

namespace ivarfit::source {
namespace {

using llvm::vfs::Status;

class TextFile : public llvm::vfs::File {
 public:
  TextFile(Status status, std::string_view text) : status_(std::move(status)), text_(text) {}

  llvm::ErrorOr<Status> status() override { return status_; }
  std::error_code close() override { return {}; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& /*name*/,
                                                               std::int64_t /*size*/, bool /*needs_nul*/,
                                                               bool /*is_volatile*/) override {
    return llvm::MemoryBuffer::getMemBuffer(text_, status_.getName());
  }

 private:
  Status status_;
  std::string_view text_;
};

class UnitFileSystem : public llvm::vfs::ProxyFileSystem {
 public:
  explicit UnitFileSystem(Unit& unit) : ProxyFileSystem(llvm::vfs::getRealFileSystem()), unit_(unit) {}

  llvm::ErrorOr<Status> status(const llvm::Twine& twine) override {
    const std::string path = twine.str();
    if (const std::unique_ptr<TextFile> file = open(path)) return file->status();
    // Clang asks for a file's folder first, and any folder may turn out to hold a match.
    if (path.starts_with(virtual_folder))
      return virtual_status(path, 0, llvm::sys::fs::file_type::directory_file);
    llvm::ErrorOr<Status> real = ProxyFileSystem::status(path);
    if (real && !real->isDirectory()) return std::make_error_code(std::errc::no_such_file_or_directory);
    return real;
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    if (std::unique_ptr<TextFile> file = open(path.str())) return file;
    return std::make_error_code(std::errc::no_such_file_or_directory);
  }

 private:
  static Status virtual_status(llvm::StringRef path, std::size_t size, llvm::sys::fs::file_type type) {
    return {path, {UINT64_MAX, llvm::hash_value(path)}, {}, 0, 0, size, type, llvm::sys::fs::all_read};
  }

  static std::unique_ptr<TextFile> virtual_file(llvm::StringRef path, std::string_view text) {
    return std::make_unique<TextFile>(
        virtual_status(path, text.size(), llvm::sys::fs::file_type::regular_file), text);
  }

  /// Under its real name, so that locations and includes beside it are right.
  std::unique_ptr<TextFile> real_file(const std::string& path) const {
    const SourceText* source = unit_.project->header_text(path);
    if (source == nullptr) return nullptr;
    const llvm::ErrorOr<Status> real = getUnderlyingFS().status(path);
    if (!real) return nullptr;
    const auto thinned = unit_.header_texts.find(source);
    Status status = Status::copyWithNewSize(*real, source->text.size());
    status.ExposesExternalVFSPath = true;
    return std::make_unique<TextFile>(status,
                                      thinned != unit_.header_texts.end() ? thinned->second : source->text);
  }

  std::unique_ptr<TextFile> search(llvm::StringRef path, llvm::StringRef name) {
    // Clang's own headers go on to look for the system's, and must find none.
    if (builtin_header(name)) return nullptr;
    if (const auto found = unit_.locate_by_name(name)) {
      if (!found->rival.empty()) unit_.ambiguous_headers[found->path] = found->rival;
      return real_file(found->path);
    }
    const SdkHeader kind = unit_.classify(name);
    // A real SDK has been searched by now, and speaks for itself.
    const bool stands_in =
        kind == SdkHeader::toolchain || (kind != SdkHeader::absent && unit_.build.sdk.empty());
    if (kind != SdkHeader::foreign) return stands_in ? virtual_file(path, "") : nullptr;
    if (unit_.swift_text && is_swift_header(name))
      return virtual_file(path, umbrellas_.emplace_back(fmt::format("#import \"{}\"\n", swift_header_path)));
    const auto [module, file] = name.split('/');
    if (file != (module + ".h").str()) return nullptr;
    std::string& umbrella = umbrellas_.emplace_back();
    for (const std::string& header : unit_.project->module_headers(module, unit_.path))
      umbrella += fmt::format("#import \"{}\"\n", header);
    return umbrella.empty() ? nullptr : virtual_file(path, umbrella);
  }

  std::unique_ptr<TextFile> open(const std::string& path) {
    if (path == unit_.main_path) return virtual_file(path, unit_.main_text);
    if (!path.starts_with(virtual_folder)) return real_file(path);
    if (path == prelude_path) return virtual_file(path, unit_.prelude_text);
    if (path == guesses_path) return virtual_file(path, unit_.guesses_text);
    if (path == swift_header_path && unit_.swift_text) return virtual_file(path, *unit_.swift_text);
    if (path == assumed_path) return virtual_file(path, unit_.assumed_text);
    llvm::StringRef name = path;
    if (name.consume_front(search_folder) && name.consume_front("/")) return search(path, name);
    if (name.consume_front(builtin_folder) && name.consume_front("/")) {
      if (const auto text = builtin_header(name)) return virtual_file(path, *text);
    }
    return nullptr;
  }

  Unit& unit_;
  std::list<std::string> umbrellas_;
};

}  // namespace

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> make_file_system(Unit& unit) {
  return llvm::makeIntrusiveRefCnt<UnitFileSystem>(unit);
}

}  // namespace ivarfit::source
