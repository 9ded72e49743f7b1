#include "runtime/foundation/format.h"

#include <Foundation/Foundation.h>

#include <map>
#include <string_view>
#include <variant>
#include <vector>

#include "runtime/foundation/text.h"
#include "runtime/foundation/unicode.h"

// The C library does the formatting, one conversion at a time. This file only finds each one's arguments,
// which takes two passes, because "%2$@" may use them in any order and a va_list can be read only in one.
namespace ivarfit::runtime {
namespace {

/// The types that variadic arguments arrive as. All the integers and pointers of 8 bytes travel alike.
using Argument = std::variant<int, long, double, long double>;
using Arguments = std::map<int, Argument>;

struct Conversion {
  /// The plain text that comes first.
  std::string_view text;
  /// Flags, width and precision. Each '*' takes the next of `star_positions`.
  std::string options;
  std::vector<int> star_positions;
  std::string_view length;
  /// Zero if there is only text.
  char letter = 0;
  int position = 0;
};

class FormatParser {
 public:
  explicit FormatParser(std::string_view format) : rest_(format) {}

  bool is_done() const { return rest_.empty(); }

  Conversion next() {
    Conversion conversion{.text = take(rest_.find('%'))};
    if (take(1).empty()) return conversion;
    const int position = take_position();
    // An annotation for the system log, as in %{public}@.
    if (rest_.starts_with('{')) take(rest_.find('}') + 1);
    while (true) {
      conversion.options += take(rest_.find_first_not_of("-+ #'.0123456789"));
      if (!rest_.starts_with('*')) break;
      conversion.options += take(1);
      conversion.star_positions.push_back(or_next(take_position()));
    }
    conversion.length = take(rest_.find_first_not_of("hlqLztj"));
    if (!rest_.empty()) conversion.letter = take(1).front();
    if (is_one_of(conversion.letter, "@diouxXDOUcCsSpnfFeEgGaA")) conversion.position = or_next(position);
    return conversion;
  }

  static bool is_one_of(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// The 2 of "2$", or 0.
  int take_position() {
    const std::size_t digits = rest_.find_first_not_of("0123456789");
    if (digits == 0 || digits > 4 || rest_[digits] != '$') return 0;
    return std::stoi(std::string(take(digits + 1)));
  }

  int or_next(int position) { return position != 0 ? position : ++last_position_; }

  std::string_view rest_;
  int last_position_ = 0;
};

Argument type_of(const Conversion &conversion) {
  if (FormatParser::is_one_of(conversion.letter, "fFeEgGaA")) {
    return conversion.length == "L" ? Argument(0.0L) : Argument(0.0);
  }
  const bool is_long = !conversion.length.empty() && conversion.length.front() != 'h';
  return is_long || FormatParser::is_one_of(conversion.letter, "@sSpn") ? Argument(0L) : Argument(0);
}

template <typename Value>
std::string printed(const std::string &specification, Value value) {
  std::string text(static_cast<std::size_t>(std::max(0, snprintf(nullptr, 0, specification.c_str(), value))),
                   '\0');
  snprintf(text.data(), text.size() + 1, specification.c_str(), value);
  return text;
}

long integer_of(const Argument &argument) {
  return std::visit([](auto value) { return static_cast<long>(value); }, argument);
}

std::string options_of(const Conversion &conversion, const Arguments &arguments) {
  std::string options = "%" + conversion.options;
  for (const int position : conversion.star_positions) {
    const long value = integer_of(arguments.at(position));
    const std::size_t star = options.find('*');
    // A negative precision counts as none.
    if (value < 0 && options[star - 1] == '.') {
      options.erase(star - 1, 2);
    } else {
      options.replace(star, 1, std::to_string(value));
    }
  }
  return options;
}

std::string description_of(id object) {
  @autoreleasepool {
    NSString *description = [object description];
    return description == nil ? "(null)" : utf8_of(description);
  }
}

std::string converted(const Conversion &conversion, const Arguments &arguments) {
  if (conversion.position == 0) return conversion.letter == 0 ? "" : std::string(1, conversion.letter);
  const std::string options = options_of(conversion, arguments);
  const Argument &argument = arguments.at(conversion.position);
  const auto padded = [&](const std::string &text) { return printed(options + 's', text.c_str()); };
  const auto pointer = [&] { return reinterpret_cast<void *>(integer_of(argument)); };
  switch (conversion.letter) {
    case '@':
      return padded(description_of(static_cast<id>(pointer())));
    case 'C':
      return padded(to_utf8(std::u16string(1, static_cast<char16_t>(integer_of(argument)))));
    case 'S':
      return padded(pointer() == nullptr ? "(null)" : to_utf8(static_cast<const char16_t *>(pointer())));
    // Apple prints null as 0x0, and glibc as (nil).
    case 'p':
      return padded(printed("0x%lx", integer_of(argument)));
    case 'n':
      return "";
    default:
      break;
  }
  const bool is_old_spelling = FormatParser::is_one_of(conversion.letter, "DOU");
  const char letter = is_old_spelling ? static_cast<char>(tolower(conversion.letter)) : conversion.letter;
  const std::string specification = options + std::string(conversion.length) + letter;
  return std::visit([&](auto value) { return printed(specification, value); }, argument);
}

}  // namespace

std::string format_text(const char *format, va_list arguments) {
  std::vector<Conversion> conversions;
  Arguments values;
  for (FormatParser parser(format == nullptr ? "" : format); !parser.is_done();) {
    const Conversion &conversion = conversions.emplace_back(parser.next());
    for (const int position : conversion.star_positions) values.emplace(position, 0);
    if (conversion.position != 0) values.emplace(conversion.position, type_of(conversion));
  }

  int next_position = 1;
  for (auto &[position, value] : values) {
    // An argument that the format skips is taken to be a pointer.
    for (; next_position++ < position;) va_arg(arguments, void *);
    std::visit([&]<typename Type>(Type &slot) { slot = va_arg(arguments, Type); }, value);
  }

  std::string text;
  for (const Conversion &conversion : conversions)
    text.append(conversion.text).append(converted(conversion, values));
  return text;
}

}  // namespace ivarfit::runtime
