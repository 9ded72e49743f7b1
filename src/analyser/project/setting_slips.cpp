#include "project/setting_slips.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include "support/error.h"

namespace ivarfit {
namespace {

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return llvm::any_of(starts, [text](std::string_view start) { return text.starts_with(start); });
}

void check_not_a_flag(std::string_view text, std::string_view flag) {
  if (text.starts_with(flag)) throw Error("'{}' is a compiler's flag; write it without {}", text, flag);
}

}  // namespace

void check_setting_text(const YamlNode& value) {
  if (value.quoted) return;
  const std::initializer_list<std::string_view> quotes{"“", "”", "„", "‘", "’", "«"};
  if (starts_with_any(value.text, quotes) ||
      starts_with_any(llvm::StringRef(value.text).split('=').second, quotes))
    throw Error("{} has curly quotes; use straight ones, or none", value.text);
  if (starts_with_any(value.text, {"–", "—", "•"}))
    throw Error("'{}' is no list; start each item with a plain hyphen and a space", value.text);
}

void check_not_a_list(const YamlNode& value) {
  // The commas in Pair<int, int>, {Pods, Tests} and MAX(a, b) part nothing.
  const llvm::StringRef text = value.text;
  if (!value.quoted && text.take_until([](char c) { return c == '<' || c == '{' || c == '('; }).contains(','))
    throw Error("'{0}' is read as one value; for several, write [{0}]", value.text);
  if (!value.quoted && text.starts_with('-') && !starts_with_any(text, {"-D", "-U"}))
    throw Error("'{}' is no list; put a space after each item's hyphen", value.text);
}

std::string checked_definition(const std::string& definition) {
  check_not_a_flag(definition, "-D");
  if (!llvm::Regex(R"(^[A-Za-z_$][A-Za-z0-9_$]*(\([^)]*\))?(=|$))").match(definition))
    throw Error("'{}' is not one macro, such as DEBUG or LEVEL=2", definition);
  if (llvm::Regex(R"(^[^"'(]*=[^"'(]*[ ,;](-D|[A-Za-z_][A-Za-z0-9_]*=([^=]|$)))").match(definition))
    throw Error("'{}' holds several macros; write a list, such as [A=1, B=2]", definition);
  return definition;
}

std::string checked_undefinition(const std::string& name) {
  check_not_a_flag(name, "-U");
  if (!llvm::Regex(R"(^[]A-Za-z0-9_$*?[]+$)").match(name))
    throw Error("'{}' is not one macro's name, such as DEBUG or 'RCT_*'", name);
  return name;
}

}  // namespace ivarfit
