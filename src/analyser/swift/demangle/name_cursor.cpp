#include "swift/demangle/name_cursor.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "support/error.h"
#include "swift/demangle/demangle.h"

namespace ivarfit::swift {
namespace {

/// The parameters of Punycode, from RFC 3492.
namespace punycode {

constexpr std::int64_t base = 36;
constexpr std::int64_t least_threshold = 1;
constexpr std::int64_t greatest_threshold = 26;
constexpr std::int64_t first_bias = 72;
constexpr std::int64_t first_code = 128;
constexpr std::int64_t last_code = 0x10ffff;

std::int64_t next_bias(std::int64_t delta, std::int64_t length, bool is_first) {
  delta /= is_first ? 700 : 2;
  delta += delta / length;
  std::int64_t bias = 0;
  for (; delta > (base - least_threshold) * greatest_threshold / 2; bias += base)
    delta /= base - least_threshold;
  return bias + base * delta / (delta + 38);
}

}  // namespace punycode
}  // namespace

void NameCursor::refuse() const { throw Error("its mangled name cannot be read at byte {}", offset()); }

llvm::StringRef NameCursor::take(std::size_t count) {
  if (count > rest_.size()) refuse();
  if (offset() + count > longest_mangled_name)
    throw Error("its mangled name is longer than the limit of {} bytes", longest_mangled_name);
  return std::exchange(rest_, rest_.drop_front(count)).take_front(count);
}

std::optional<std::uint32_t> NameCursor::number() {
  if (!llvm::isDigit(peek())) return std::nullopt;
  std::int32_t value = 0;
  if (rest_.consumeInteger(10, value)) refuse();
  return value;
}

std::uint32_t NameCursor::index() {
  const std::optional<std::uint32_t> value = number();
  if (!accept("_")) refuse();
  return value ? *value + 1 : 0;
}

llvm::StringRef NameCursor::counted_text() {
  const std::uint32_t length = number().value_or(0);
  if (length == 0) refuse();
  return take(length);
}

/// After a leading 0, letters stand for words of earlier identifiers; the last of them is a capital.
std::string NameCursor::identifier() {
  if (accept("00")) {
    const std::uint32_t length = number().value_or(0);
    accept("_");
    return decode_punycode(take(length));
  }
  bool uses_words = accept("0");
  std::string name;
  do {
    while (uses_words && llvm::isAlpha(peek())) {
      const char letter = next();
      const auto word = static_cast<std::size_t>(llvm::toLower(letter) - 'a');
      if (word >= words_.size() || name.size() > longest_mangled_name) refuse();
      name += words_[word];
      uses_words = llvm::isLower(letter);
    }
    if (!name.empty() && accept("0")) break;
    const llvm::StringRef text = counted_text();
    learn_words(text);
    name += text;
  } while (uses_words);
  return name;
}

void NameCursor::learn_words(llvm::StringRef text) {
  while (words_.size() < words_.capacity() && !(text = text.ltrim("_0123456789")).empty()) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != '_' &&
           (llvm::isUpper(text[end - 1]) || !llvm::isUpper(text[end])))
      ++end;
    if (end >= 2) words_.push_back(text.take_front(end));
    text = text.drop_front(end);
  }
}

/// Swift's variant parts its halves with `_`, and has A to J for the digits.
std::string NameCursor::decode_punycode(llvm::StringRef text) const {
  using namespace punycode;
  const std::size_t digits_start = text.rfind('_') + 1;
  std::vector<llvm::UTF32> codes(text.bytes_begin(),
                                 text.bytes_begin() + std::max<std::size_t>(digits_start, 1) - 1);
  NameCursor digits(text.drop_front(digits_start));
  std::int64_t code = first_code;
  std::int64_t bias = first_bias;
  for (std::int64_t position = 0; digits.peek() != '\0'; ++position) {
    const std::int64_t before = position;
    for (std::int64_t weight = 1, step = base;; step += base) {
      const char letter = digits.next();
      const std::int64_t digit = llvm::isLower(letter) ? letter - 'a' : letter - 'A' + 26;
      if (!llvm::isAlpha(letter) || digit >= base || weight > INT32_MAX) refuse();
      position += digit * weight;
      const std::int64_t threshold = std::clamp(step - bias, least_threshold, greatest_threshold);
      if (digit < threshold) break;
      weight *= base - threshold;
    }
    const std::int64_t length = std::ssize(codes) + 1;
    bias = next_bias(position - before, length, before == 0);
    code += position / length;
    position %= length;
    if (code > last_code) refuse();
    // ASCII that a symbol may not hold, such as a space, hides among the surrogates.
    const bool is_hidden_ascii = code > 0xd800 && code < 0xd880;
    codes.insert(codes.begin() + position, static_cast<llvm::UTF32>(is_hidden_ascii ? code - 0xd800 : code));
  }
  std::string name;
  if (codes.empty() || !llvm::convertUTF32ToUTF8String(codes, name)) refuse();
  return name;
}

}  // namespace ivarfit::swift
