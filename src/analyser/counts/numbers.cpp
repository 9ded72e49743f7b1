#include "counts/numbers.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <cmath>

namespace ivarfit::counts {
namespace {

/// More objects than any process has memory for.
constexpr std::uint64_t largest_count = 1'000'000'000'000;

/// Takes a thousands separator from the front of `text`.
bool consume_separator(llvm::StringRef& text, bool decimal_comma) {
  return std::ranges::any_of(std::initializer_list<llvm::StringRef>{decimal_comma ? "." : ",", " ", "_", "'",
                                                                    "’", "\u00a0", "\u202f"},
                             [&text](llvm::StringRef separator) { return text.consume_front(separator); });
}

/// 1.2E+03, as a spreadsheet writes a number that is too wide for its column.
std::optional<std::uint64_t> parse_scientific(std::string text) {
  constexpr std::size_t longest = 24;
  std::ranges::replace(text, ',', '.');
  double number = 0;
  if (text.size() > longest || !llvm::isDigit(text.front()) || llvm::StringRef(text).getAsDouble(number))
    return std::nullopt;
  if (number > static_cast<double>(largest_count) || number != std::floor(number)) return std::nullopt;
  return static_cast<std::uint64_t>(number);
}

}  // namespace

std::optional<std::uint64_t> parse_count(std::string_view text, bool decimal_comma) {
  llvm::StringRef rest = llvm::StringRef(text).trim();
  if (rest.contains('E')) return parse_scientific(rest.str());
  std::string digits = rest.take_while(llvm::isDigit).str();
  rest = rest.drop_front(digits.size());
  const bool may_be_grouped = !digits.empty() && digits.size() <= 3 && digits.front() != '0';
  for (llvm::StringRef group = rest; may_be_grouped && consume_separator(group, decimal_comma);
       group = rest) {
    if (group.take_while(llvm::isDigit).size() != 3) break;
    digits += group.take_front(3);
    rest = group.drop_front(3);
  }
  // Three zeros after the mark could be a thousand or one.
  if (rest.size() != 4 && rest.consume_front(decimal_comma ? "," : ".")) rest = rest.ltrim('0');
  std::uint64_t count = 0;
  if (!rest.empty() || llvm::StringRef(digits).getAsInteger(10, count) || count > largest_count) {
    return std::nullopt;
  }
  return count;
}

std::optional<PrintedSize> parse_printed_size(std::string_view text) {
  constexpr llvm::StringRef units = "KMGT";
  llvm::StringRef word = llvm::StringRef(text).trim();
  if (!word.consume_back_insensitive("Bytes") && !word.consume_back_insensitive("Byte") &&
      !word.consume_back("iB"))
    word.consume_back("B");
  const std::size_t unit = word.empty() ? llvm::StringRef::npos : units.find(word.back());
  const bool scaled = unit != llvm::StringRef::npos;
  std::string digits = word.drop_back(scaled ? 1 : 0).rtrim().str();
  // Thousands come in threes, so a comma before fewer digits is a decimal mark.
  const std::size_t comma = digits.rfind(',');
  if (comma != std::string::npos && digits.size() - comma <= 3) digits[comma] = '.';
  std::erase(digits, ',');
  double number = 0;
  if (digits.size() > 20 || digits.find_first_not_of("0123456789.") != std::string::npos ||
      llvm::StringRef(digits).getAsDouble(number)) {
    return std::nullopt;
  }
  const double scale = scaled ? std::pow(1024.0, static_cast<double>(unit + 1)) : 1;
  const auto decimals = static_cast<double>(llvm::StringRef(digits).split('.').second.size());
  return PrintedSize{std::min(number * scale, 0x1p53), scale / std::pow(10.0, decimals)};
}

void set_total(CountRow& row, PrintedSize total) {
  row.bytes = std::llround(total.bytes);
  if (row.count == 0) return;
  const auto count = static_cast<double>(row.count);
  row.average = total.bytes / count;
  if (total.rounding <= 1) return;
  row.rounding = total.rounding / count;
  // Blocks come in steps of 16 bytes, so a mean that only rounding parts from one is that step.
  const double step = 16 * std::round(*row.average / 16);
  if (std::abs(step - *row.average) >= row.rounding) return;
  row.average = step;
  row.bytes = std::llround(step * count);
}

}  // namespace ivarfit::counts
