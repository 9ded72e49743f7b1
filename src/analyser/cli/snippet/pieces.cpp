#include "cli/snippet/pieces.h"

#include <algorithm>

namespace ivarfit::cli::snippet {
namespace {

using source::is_one_of;
using source::Word;
using source::word_at;
using source::Words;

/// The keyword after an @ at `index`, if one is there.
std::string_view at_keyword(Words words, std::size_t index) {
  return word_at(words, index) == "@" ? word_at(words, index + 1) : "";
}

bool begins_directive(Words words, std::size_t index) {
  return words[index] == "#" && words[index].starts_line;
}

std::size_t next_line(Words words, std::size_t index) {
  for (++index; index < words.size() && !words[index].starts_line;) ++index;
  return index;
}

/// The index after a word, a whole directive, or a whole bracketed group.
std::size_t step_over(Words words, std::size_t index) {
  for (int depth = 0; index < words.size();) {
    if (is_one_of(words[index], {"(", "[", "{"})) ++depth;
    if (is_one_of(words[index], {")", "]", "}"})) --depth;
    index = begins_directive(words, index) ? next_line(words, index) : index + 1;
    if (depth <= 0) break;
  }
  return index;
}

/// The index of the first of `wanted` outside all brackets, or the size.
std::size_t find_outside(Words words, std::initializer_list<std::string_view> wanted) {
  std::size_t index = 0;
  while (index < words.size() && !is_one_of(words[index], wanted)) index = step_over(words, index);
  return index;
}

Words through(Words words, std::string_view last) {
  return words.first(step_over(words, find_outside(words, {last})));
}

Piece directive_piece(Words rest) {
  const Words line = rest.first(next_line(rest, 0));
  const std::string_view keyword = word_at(line, 1);
  if (is_one_of(keyword, {"if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "else", "endif"})) {
    return {Role::conditional, line, std::string(keyword)};
  }
  if (!is_one_of(keyword, {"import", "include"})) return {Role::declaration, line};
  return {Role::import, line, std::string(source::text_of(line.subspan(2)))};
}

bool begins_container(Words words, std::size_t index) {
  const std::string_view keyword = at_keyword(words, index);
  if (keyword != "protocol") return is_one_of(keyword, {"interface", "implementation"});
  return word_at(words, index + 2) != "(" && !is_one_of(word_at(words, index + 3), {";", ","});
}

/// Its first line, its ivars, and the properties and methods after them.
Words interface_without_end(Words words) {
  std::size_t end = 2;
  while (end < words.size() && words[end] != "{" && !words[end].starts_line) ++end;
  if (word_at(words, end) == "{") end = step_over(words, end);
  while (at_keyword(words, end) == "property" || is_one_of(word_at(words, end), {"-", "+"})) {
    end += through(words.subspan(end), ";").size();
  }
  return words.first(end);
}

Piece container_piece(Words rest) {
  std::size_t end = 2;
  while (end < rest.size() && at_keyword(rest, end) != "end" && !begins_container(rest, end)) ++end;
  const bool has_end = at_keyword(rest, end) == "end";
  Piece piece{Role::declaration, rest.first(has_end ? end + 2 : end), std::string(word_at(rest, 2))};
  // Type parameters come before a category's brackets.
  const std::size_t after_name = word_at(rest, 3) == "<" ? through(rest, ">").size() : 3;
  const bool is_category = word_at(rest, after_name) == "(";
  if (rest[1] == "protocol") return piece;
  if (!has_end) piece.missing_end = "@end";
  if (rest[1] == "implementation") {
    if (!is_category) piece.role = Role::implementation;
    return piece;
  }
  piece.role = is_category ? Role::extension : Role::interface;
  if (!has_end) piece.words = interface_without_end(piece.words);
  return piece;
}

/// The name of the function that `head` declares, if it is a type, a name and parameters.
std::string_view function_name(Words head) {
  std::size_t index = 0;
  std::size_t names = 0;
  while (index < head.size() && head[index] != "(") {
    if (head[index] == "__attribute__") {
      index = step_over(head, index + 1);
      continue;
    }
    if (!head[index].is_name && !is_one_of(head[index], {"*", "&", "::", "<", ">", ">>", ",", "~"}))
      return "";
    const bool is_qualified = head[index] == "::";
    if (is_qualified && names != 0 && word_at(head, index + 1) != word_at(head, index - 1)) --names;
    names += head[index++].is_name ? 1 : 0;
  }
  if (index == head.size() || names < 2 || !head[index - 1].is_name) return "";
  return is_one_of(head[index - 1], {"alignas", "_Alignas"}) ? "" : head[index - 1].text;
}

/// The first name that `words` declare as a variable, if that is what they do.
std::string_view variable_name(Words words) {
  std::size_t index = 0;
  std::size_t names = 0;
  for (std::ptrdiff_t angles = 0; index < words.size(); ++index) {
    const Word& word = words[index];
    if (word == "<") ++angles;
    if (is_one_of(word, {">", ">>"})) angles -= std::ssize(word.text);
    if (angles == 0 && is_one_of(word, {"=", ";", "[", ","})) break;
    if (!word.is_name && !is_one_of(word, {"*", "::", "<", ">", ">>", ","})) return "";
    names += word.is_name ? 1 : 0;
  }
  return names >= 2 && words[index - 1].is_name ? words[index - 1].text : "";
}

bool begins_control_flow(Words words) {
  return is_one_of(words.front(), {"{", "for", "while", "do", "if", "else", "switch", "try", "catch",
                                   "return", "goto", "delete", "throw"}) ||
         is_one_of(at_keyword(words, 0), {"autoreleasepool", "synchronized", "try", "catch", "finally"});
}

/// Whether the words from `index`, after a type's braces, begin something new.
bool lacks_semicolon(Words words, std::size_t index) {
  if (index == words.size()) return true;
  if (!words[index].starts_line || is_one_of(words[index], {";", "*", "__attribute__"})) return false;
  return !is_one_of(word_at(words, index + 1), {";", ",", "=", "["});
}

Piece c_piece(Words rest) {
  const std::size_t stop = find_outside(rest, {";", "{", "=", "@"});
  const bool has_body = word_at(rest, stop) == "{";
  // Attributes that belong to the class after them.
  if (stop != 0 && begins_container(rest, stop)) return {Role::declaration, rest.first(stop)};
  if (begins_control_flow(rest)) {
    const std::size_t end = step_over(rest, find_outside(rest, {";", "{"}));
    // The braces may have been a literal's.
    return {Role::statement, rest.first(word_at(rest, end) == ";" ? end + 1 : end)};
  }
  if (is_one_of(rest.front(), {"typedef", "using", "_Static_assert", "static_assert"})) {
    return {Role::declaration, through(rest, ";")};
  }
  const std::string function(function_name(rest.first(stop)));
  if (has_body && !function.empty()) return {Role::function, through(rest, "{"), function};
  if (has_body && is_one_of(rest.front(), {"namespace", "extern", "template"})) {
    return {Role::declaration, through(rest, "{")};
  }
  if (has_body && is_one_of(rest.front(), {"struct", "union"}) &&
      lacks_semicolon(rest, step_over(rest, stop))) {
    return {Role::declaration, through(rest, "{"), std::string(word_at(rest, 1)), ";"};
  }
  const Words whole = through(rest, ";");
  const bool is_prototype = word_at(rest, stop) == ";" && !function.empty();
  const bool is_type =
      is_one_of(rest.front(), {"struct", "union", "enum", "class"}) && (has_body || whole.size() == 3);
  if (is_prototype || is_type || whole.front() == ";" ||
      is_one_of(rest.front(), {"static", "extern", "template", "FOUNDATION_EXPORT", "FOUNDATION_EXTERN",
                               "OBJC_EXPORT", "OBJC_EXTERN"})) {
    return {Role::declaration, whole};
  }
  const std::string variable(variable_name(whole));
  return {variable.empty() ? Role::statement : Role::variable, whole, variable};
}

Piece first_piece(Words rest) {
  if (begins_directive(rest, 0)) return directive_piece(rest);
  if (begins_container(rest, 0)) return container_piece(rest);
  if (rest.front().text.starts_with("NS_ASSUME_NONNULL_")) return {Role::declaration, rest.first(1)};
  if (is_one_of(rest.front(), {"-", "+"}) && word_at(rest, 1) == "(") {
    return {Role::method, through(rest, "{"), std::string(word_at(rest, step_over(rest, 1)))};
  }
  const std::string_view keyword = at_keyword(rest, 0);
  if (keyword == "end") return {Role::stray_end, rest.first(2)};
  if (keyword == "import") return {Role::module, through(rest, ";"), std::string(word_at(rest, 2))};
  if (keyword == "property") return {Role::property, through(rest, ";")};
  if (is_one_of(keyword, {"class", "protocol"})) return {Role::declaration, through(rest, ";")};
  return c_piece(rest);
}

}  // namespace

bool Piece::mentions(std::string_view word) const {
  return std::ranges::any_of(words, [word](const Word& each) { return each == word; });
}

std::vector<Piece> split_pieces(Words words) {
  std::vector<Piece> pieces;
  for (; !words.empty(); words = words.subspan(pieces.back().words.size()))
    pieces.push_back(first_piece(words));
  return pieces;
}

}  // namespace ivarfit::cli::snippet
