#include "macho/encoding.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "macho/swift_demangler.h"
#include "macho/swift_runtime_names.h"

// Every parser of a type's name, since they all take a short string.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ivarfit;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  macho::decode_type(text, {size % 2 == 0 ? Arch::arm64 : Arch::i386});
  macho::demangle_runtime_name(text, macho::Discriminators::keep);
  macho::demangle_swift_symbol(text, macho::Qualify::with_modules);
  macho::demangle_swift_type(text, [](unsigned, std::size_t) { return std::string("Referenced"); });
  return 0;
}
