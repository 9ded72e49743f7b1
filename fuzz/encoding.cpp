#include "binary/objc/encoding.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "binary/swift/swift_demangler.h"
#include "binary/swift/runtime_names.h"

// Every parser of a type's name, since they all take a short string.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ivarfit;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  binary::decode_type(text, {size % 2 == 0 ? Arch::arm64 : Arch::i386});
  binary::demangle_runtime_name(text, binary::Discriminators::keep);
  binary::demangle_swift_symbol(text, binary::Qualify::with_modules);
  binary::demangle_swift_type(text, [](unsigned, std::size_t) { return std::string("Referenced"); });
  return 0;
}
