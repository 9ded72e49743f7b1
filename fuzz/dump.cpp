#include <cstdint>
#include <cstdlib>

#include "decode/debugger_dump.h"
#include "support/error.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace ivarfit;
  decode::DebuggerDump dump;
  const auto failure = failure_of(
      [&] { dump = decode::parse_debugger_dump({reinterpret_cast<const char*>(data), size}, "input"); });
  // Every byte of a dump takes at least one character.
  if (!failure && (dump.bytes.empty() || dump.bytes.size() > size)) std::abort();
  return 0;
}
