#include "support/text.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>

#include "support/error.h"

namespace ivarfit {

std::string decode_text(std::string_view bytes) {
  std::string storage;
  return std::string(decode_text(bytes, storage));
}

std::string_view decode_text(std::string_view bytes, std::string& storage) {
  std::string_view text = bytes;
  if (const llvm::ArrayRef all(bytes.data(), bytes.size()); llvm::hasUTF16ByteOrderMark(all)) {
    if (all.size() % 2 != 0 || !llvm::convertUTF16ToUTF8String(all, storage))
      throw Error("it is not valid UTF-16; save it as UTF-8");
    text = storage;
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.starts_with("{\\rtf")) throw Error("it is rich text (RTF); save it as plain text");
  if (text.starts_with("PK\3\4"))
    throw Error("it is a spreadsheet, a document or a zip file; export it as plain text or CSV");
  if (text.find('\0') != std::string::npos)
    throw Error("it holds NUL bytes, so it is not UTF-8 text; save it as UTF-8");
  return text;
}

std::string with_plain_spaces(std::string_view text) { return llvm::join(llvm::split(text, "\u00A0"), " "); }

std::string escape_controls(std::string_view text, std::string_view kept) {
  const auto may_be_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7f || byte == 0xc2; };
  // Nearly all text has none, and a test with no branch in it takes many bytes a step.
  const char harmless = kept.empty() ? ' ' : kept.front();
  unsigned char any = 0;
  for (const char byte : text)
    any |= static_cast<int>(may_be_control(byte)) & static_cast<int>(byte != harmless);
  if (any == 0) return std::string(text);

  std::string escaped;
  for (auto rest = text.begin();;) {
    const auto next = std::find_if(rest, text.end(), may_be_control);
    escaped.append(rest, next);
    if (next == text.end()) return escaped;
    rest = next + 1;
    // In UTF-8, U+0080 to U+009F are 0xc2 and then their own number.
    const bool is_high = *next == '\xc2' && rest != text.end() && (*rest & 0xe0) == 0x80;
    if (!is_high && (*next == '\xc2' || kept.find(*next) != std::string_view::npos)) {
      escaped += *next;
    } else {
      escaped += fmt::format("\\u{:04x}", static_cast<unsigned char>(is_high ? *rest++ : *next));
    }
  }
}

}  // namespace ivarfit
