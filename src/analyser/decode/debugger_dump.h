#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace ivarfit::decode {

struct DebuggerDump {
  std::uint64_t address = 0;
  std::vector<std::uint8_t> bytes;
};

/// Reads one stretch of memory as lldb or gdb prints it in hexadecimal, in units of 1, 2, 4 or 8 bytes.
/// Prompts and other lines around it are skipped. `source` names the text in errors.
DebuggerDump parse_debugger_dump(std::string_view text, std::string_view source);

}  // namespace ivarfit::decode
