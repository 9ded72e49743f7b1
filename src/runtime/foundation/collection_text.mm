#include "runtime/foundation/collection_text.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "runtime/foundation/text.h"
#include "runtime/foundation/unicode.h"

namespace ivarfit::runtime {
namespace {

std::string escaped_unit(char16_t unit) {
  if (unit == '\n') return "\\n";
  if (unit == '\t') return "\\t";
  if (unit == '"' || unit == '\\') return {'\\', static_cast<char>(unit)};
  if (unit < 0x80) return {static_cast<char>(unit)};
  std::array<char, 8> code{};
  snprintf(code.data(), code.size(), "\\U%04x", unit);
  return code.data();
}

std::string quoted_unless_plain(const std::string &text) {
  const auto is_plain = [](unsigned char byte) { return byte < 0x80 && isalnum(byte) != 0; };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
  std::string result = "\"";
  for (const char16_t unit : to_utf16(text)) result += escaped_unit(unit);
  return result + '"';
}

NSArray *keys_in_print_order(NSDictionary *dictionary) {
  NSArray *keys = dictionary.allKeys;
  for (id key in keys) {
    if (![key isKindOfClass:[NSString class]]) return keys;
  }
  return [keys sortedArrayUsingSelector:@selector(compare:)];
}

/// `enclosing` holds the collections that are being printed, outermost first.
std::string listed(id object, std::vector<id> enclosing) {
  const bool is_array = [object isKindOfClass:[NSArray class]];
  if (!is_array && ![object isKindOfClass:[NSDictionary class]]) {
    return quoted_unless_plain(utf8_of([object description]));
  }
  if (std::ranges::count(enclosing, object) != 0) return "\"(itself)\"";

  const std::string margin(4 * enclosing.size(), ' ');
  const std::string new_line = "\n    " + margin;
  enclosing.push_back(object);
  std::string text = margin + (is_array ? "(" : "{");
  if (is_array) {
    const char *separator = "";
    for (id element in object) {
      text.append(std::exchange(separator, ",")).append(new_line).append(listed(element, enclosing));
    }
  } else {
    for (id key in keys_in_print_order(object)) {
      text.append(new_line).append(listed(key, enclosing)).append(" = ");
      text.append(listed([object objectForKey:key], enclosing)).append(";");
    }
  }
  return text + "\n" + margin + (is_array ? ")" : "}");
}

}  // namespace

NSString *describe_collection(id collection) { return string_of(listed(collection, {})); }

}  // namespace ivarfit::runtime
