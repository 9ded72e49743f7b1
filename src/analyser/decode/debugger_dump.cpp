// The rows that debuggers print:
//
//   0x600000c04000: 0x0100000100008229 0x0000001200006261                      lldb, x/8gx
//   0x5555555592a0 <person+16>:  0x0100000100008229  0x0000001200006261        gdb
//   0x600000c04000: 29 82 00 00 01 00 00 01 61 62 00 00 12 00 00 00  ).......ab......
#include "decode/debugger_dump.h"

#include <llvm/ADT/StringExtras.h>

#include <bit>
#include <optional>

#include "support/error.h"

namespace ivarfit::decode {
namespace {

using llvm::StringRef;

struct DumpRow {
  std::uint64_t address = 0;
  StringRef values;
};

/// Absent for a line that is no part of a dump.
std::optional<DumpRow> split_dump_row(StringRef line) {
  // It may have been quoted in a message or a comment, or begin the file after a byte-order mark.
  line = line.ltrim(" \t>/*#\xEF\xBB\xBF");
  DumpRow row;
  if (!line.consume_front_insensitive("0x") || line.consumeInteger(16, row.address)) return std::nullopt;
  line = line.ltrim();
  if (line.starts_with("<")) line = line.substr(line.rfind(">:")).ltrim('>');
  if (!line.consume_front(":")) return std::nullopt;
  row.values = line.trim();
  return row;
}

class DumpReader {
 public:
  explicit DumpReader(std::string_view source) : source_(source) {}

  void read_line(StringRef line) {
    ++line_number_;
    const std::optional<DumpRow> row = split_dump_row(line);
    if (!row) return;
    if (dump_.bytes.empty()) dump_.address = row->address;
    if (const std::uint64_t expected = dump_.address + dump_.bytes.size(); row->address != expected) {
      throw Error("{}:{}: this row is at {:#x}, but the one before it ends at {:#x}; give one whole dump",
                  source_, line_number_, row->address, expected);
    }
    const std::size_t size_before = dump_.bytes.size();
    read_prefixed_units(row->values);
    if (dump_.bytes.size() == size_before) read_bare_bytes(row->values);
    if (dump_.bytes.size() == size_before) {
      throw Error("{}:{}: expected hexadecimal values after the address, as `x/8gx` prints them", source_,
                  line_number_);
    }
  }

  DebuggerDump finish() {
    if (dump_.bytes.empty()) {
      throw Error(
          "{} holds no dump; expected rows such as \"0x600000c04000: 0x0100000100008229 ...\", "
          "as `x/8gx object` prints them",
          source_);
    }
    return std::move(dump_);
  }

 private:
  void read_prefixed_units(StringRef values) {
    while (values.starts_with_insensitive("0x")) {
      const StringRef word = values.take_while(llvm::isAlnum);
      values = values.drop_front(word.size()).ltrim();
      const StringRef digits = word.drop_front(2);
      if (unit_digits_ == 0) unit_digits_ = digits.size();
      std::uint64_t value = 0;
      if (digits.size() != unit_digits_ || digits.size() < 2 || digits.size() > 16 ||
          !std::has_single_bit(digits.size()) || digits.getAsInteger(16, value)) {
        throw Error("{}:{}: '{}' is not a whole value; each needs the same 2, 4, 8 or 16 hexadecimal digits",
                    source_, line_number_, word.str());
      }
      for (std::size_t byte = 0; byte < digits.size() / 2; ++byte)
        dump_.bytes.push_back(value >> 8 * byte & 0xff);
    }
  }

  /// Two spaces set off the same bytes as text, which may look like more of them.
  void read_bare_bytes(StringRef values) {
    constexpr std::size_t bytes_per_row = 16;
    const std::size_t limit = values.contains("  ") ? SIZE_MAX : dump_.bytes.size() + bytes_per_row;
    for (const StringRef word : llvm::split(values.split("  ").first, ' ')) {
      std::uint8_t byte = 0;
      if (dump_.bytes.size() == limit || word.size() != 2 || word.getAsInteger(16, byte)) return;
      dump_.bytes.push_back(byte);
    }
  }

  std::string_view source_;
  std::size_t line_number_ = 0;
  std::size_t unit_digits_ = 0;
  DebuggerDump dump_;
};

}  // namespace

DebuggerDump parse_debugger_dump(std::string_view text, std::string_view source) {
  // Web pages turn a dump's spaces into no-break ones.
  const std::string plain = llvm::join(llvm::split(text, "\u00A0"), " ");
  DumpReader reader(source);
  for (const StringRef line : llvm::split(plain, StringRef(plain).contains('\n') ? "\n" : "\r"))
    reader.read_line(line);
  return reader.finish();
}

}  // namespace ivarfit::decode
