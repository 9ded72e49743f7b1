#include "support/files.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>

#include <array>

#include "support/error.h"

namespace ivarfit {
namespace {

template <typename Value>
Value or_system_error(llvm::Expected<Value> value) {
  if (!value) throw Error("{}", llvm::toString(value.takeError()));
  return *value;
}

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

std::string read_text(const std::string& path, std::size_t limit, std::string_view what) {
  const std::string name = path == "-" ? "standard input" : path;
  std::string text;
  if (const auto failure = failure_of([&] { text = read_start(path, limit + 1); }))
    throw Error("{}: {}", name, *failure);
  if (text.size() > limit) throw Error("{}: {} is limited to {} MiB", name, what, limit >> 20);
  return text;
}

}  // namespace ivarfit
