#include "counts/counts.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <cmath>

#include "support/error.h"
#include "support/text.h"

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

std::vector<CountRow> parse_counts(std::string_view text, std::string_view file) {
  const std::string contents = with_plain_spaces(text);
  std::optional<std::vector<CountRow>> heap = parse_heap(contents, file);
  std::vector<CountRow> rows = heap ? std::move(*heap) : parse_count_table(contents, file);
  if (rows.empty()) {
    throw Error("{}:1: it holds no counts; give the output of `heap`, or a CSV of class and count", file);
  }
  return rows;
}

}  // namespace ivarfit::counts
