// The rows that debuggers print:
//
//   0x600000c04000: 0x0100000100008229 0x0000001200006261                      lldb, x/8gx
//   0x5555555592a0 <person+16>:  0x0100000100008229  0x0000001200006261        gdb
//   0x600000c04000: 29 82 00 00 01 00 00 01 61 62 00 00 12 00 00 00  ).......ab......
#include "decode/debugger_dump.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <bit>
#include <optional>
#include <vector>

#include "support/error.h"
#include "support/text.h"

namespace ivarfit::decode {
namespace {

using llvm::StringRef;

struct DumpRow {
  std::uint64_t address = 0;
  StringRef values;
};

/// If `text` starts with an address and a colon, takes those and any symbol between them.
std::optional<std::uint64_t> take_address(StringRef& text) {
  constexpr std::size_t longest_symbol = 4096;
  StringRef rest = text;
  std::uint64_t address = 0;
  if (!rest.consume_front_insensitive("0x") || rest.consumeInteger(16, address)) return std::nullopt;
  rest = rest.ltrim();
  if (rest.starts_with("<")) {
    const StringRef symbol = rest.take_front(longest_symbol);
    std::size_t end = symbol.find(">:");
    while (symbol.substr(end).starts_with(">::")) end = symbol.find(">:", end + 1);
    rest = rest.substr(end).ltrim('>');
  }
  if (!rest.consume_front(":")) return std::nullopt;
  text = rest.ltrim();
  return address;
}

bool starts_with_value(StringRef text) {
  const StringRef word = text.take_while(llvm::isAlnum);
  return word.starts_with_insensitive("0x") || (word.size() == 2 && llvm::all_of(word, llvm::isHexDigit));
}

/// A prompt, a code fence or a quotation mark may stand before a row, and pasting may have joined rows.
std::vector<DumpRow> rows_in(StringRef line) {
  line = line.ltrim(" \t>/*#");
  std::vector<DumpRow> rows;
  for (std::size_t at = line.find('0'); at != StringRef::npos; at = line.find('0', at + 1)) {
    StringRef values = line.drop_front(at);
    const std::optional<std::uint64_t> address = take_address(values);
    if (!address || (at != 0 && !starts_with_value(values))) continue;
    if (!rows.empty()) rows.back().values = rows.back().values.drop_back(line.size() - at);
    rows.push_back({*address, values});
    at = line.size() - values.size() - 1;
  }
  return rows;
}

class DumpReader {
 public:
  explicit DumpReader(std::string_view source) : source_(source) {}

  void read_line(StringRef line) {
    ++line_number_;
    const std::vector<DumpRow> rows = rows_in(line);
    for (const DumpRow& row : rows) read_row(row);
    // If the first row were passed over, every value would be given to the wrong field.
    if (rows.empty() && dump_.bytes.empty() && values_alone_.match(line.take_front(256))) {
      throw Error("{}:{}: these values have no address before them; paste whole rows, as plain text", source_,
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
  void read_row(const DumpRow& row) {
    if (dump_.bytes.empty()) dump_.address = row.address;
    if (const std::uint64_t expected = dump_.address + dump_.bytes.size(); row.address != expected) {
      throw Error("{}:{}: this row is at {:#x}, but the one before it ends at {:#x}; give one whole dump",
                  source_, line_number_, row.address, expected);
    }
    const std::size_t size_before = dump_.bytes.size();
    read_prefixed_units(row.values.rtrim());
    if (dump_.bytes.size() == size_before) read_bare_bytes(row.values.rtrim());
    if (dump_.bytes.size() == size_before) {
      throw Error("{}:{}: expected hexadecimal values after the address, as `x/8gx` prints them", source_,
                  line_number_);
    }
  }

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

  llvm::Regex values_alone_{
      "(^|:|：|\x1b\\[0?m)[^[:alnum:]]*(0x[[:xdigit:]]+[[:space:]]+0x[[:xdigit:]]+|([[:xdigit:]]{2} ){7})"};
  std::string_view source_;
  std::size_t line_number_ = 0;
  std::size_t unit_digits_ = 0;
  DebuggerDump dump_;
};

}  // namespace

DebuggerDump parse_debugger_dump(std::string_view text, std::string_view source) {
  const std::string plain = with_plain_spaces(text);
  DumpReader reader(source);
  for (const StringRef line : llvm::split(plain, StringRef(plain).contains('\n') ? "\n" : "\r"))
    reader.read_line(line);
  return reader.finish();
}

}  // namespace ivarfit::decode
