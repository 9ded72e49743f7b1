#include "binary/containers/binary.h"

#include "binary/limits.h"
#include "support/error.h"
#include "support/files.h"

namespace ivarfit::binary {

Contents open_file(const std::string& path) {
  auto contents = llvm::MemoryBuffer::getFile(path, false, false);
  if (!contents) throw Error("{}", contents.getError().message());
  if ((*contents)->getBufferSize() > limits::file_bytes)
    throw Error("it is larger than the limit of {} GiB", limits::file_bytes >> 30);
  return std::move(*contents);
}

Contents read_stream(const std::string& path) {
  // A MemoryBuffer cannot take over a string, and a copy would double up to a gigabyte.
  struct Stream {
    std::string bytes;
    std::unique_ptr<llvm::MemoryBuffer> view;
  };
  const auto stream = std::make_shared<Stream>();
  stream->bytes = read_start(path, limits::stream_bytes + 1);
  if (stream->bytes.size() > limits::stream_bytes)
    throw Error("it is longer than the limit of {} GiB for a pipe; pass it as a file",
                limits::stream_bytes >> 30);
  stream->view = llvm::MemoryBuffer::getMemBuffer(stream->bytes, path);
  return {stream, stream->view.get()};
}

void find_in_file(const std::string& path, const Contents& contents, bool on_disk, Findings& findings) {
  if (format_of(contents->getBuffer()) == Format::zip) return find_in_zip(path, contents, findings);
  Binary binary{.path = path, .slices = slices_of(*contents, on_disk), .on_disk = on_disk};
  if (on_disk) {
    binary.open = [path] { return open_file(path); };
  } else {
    binary.open = [contents] { return contents; };
  }
  findings.binaries.push_back(std::move(binary));
}

}  // namespace ivarfit::binary
