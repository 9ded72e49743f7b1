#include "support/files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>

#include <array>

#include "support/error.h"
#include "support/text.h"

namespace ivarfit {
namespace {

template <typename Value>
Value or_system_error(llvm::Expected<Value> value) {
  if (!value) throw Error("{}", llvm::toString(value.takeError()));
  return *value;
}

std::string name_of_file(const std::string& path) { return path == "-" ? "standard input" : path; }

}  // namespace

std::string read_start(const std::string& path, std::size_t count) {
  namespace fs = llvm::sys::fs;
  fs::file_t file = path == "-" ? fs::getStdinHandle() : or_system_error(fs::openNativeFileForRead(path));
  const auto close = llvm::make_scope_exit([&] {
    if (path != "-") std::ignore = fs::closeFile(file);
  });
  std::string bytes;
  for (std::array<char, 1 << 16> block; bytes.size() < count;) {
    const std::size_t received = or_system_error(
        fs::readNativeFile(file, {block.data(), std::min(block.size(), count - bytes.size())}));
    if (received == 0) break;
    bytes.append(block.data(), received);
  }
  return bytes;
}

std::string read_bytes(const std::string& path, std::size_t limit, std::string_view what) {
  std::string text;
  if (const auto failure = failure_of([&] { text = read_start(path, limit + 1); }))
    throw Error("{}: {}", name_of_file(path), *failure);
  if (text.size() > limit) throw Error("{}: {} is limited to {} MiB", name_of_file(path), what, limit >> 20);
  return text;
}

std::string read_text(const std::string& path, std::size_t limit, std::string_view what) {
  std::string text = read_bytes(path, limit, what);
  if (const auto failure = failure_of([&] { text = decode_text(text); }))
    throw Error("{}: {}", name_of_file(path), *failure);
  return text;
}

}  // namespace ivarfit
