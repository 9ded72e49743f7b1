#include "binary/objc/encoding.h"

#include <cstdint>
#include <string_view>

#include "binary/swift/runtime_names.h"

// The parsers of what the Objective-C runtime stores, since both take a short string.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ivarfit;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  binary::decode_type(text, {size % 2 == 0 ? Arch::arm64 : Arch::i386});
  binary::demangle_runtime_name(text, binary::Discriminators::keep);
  return 0;
}
