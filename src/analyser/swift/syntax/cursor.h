#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "swift/syntax/tokens.h"

namespace ivarfit::swift::syntax {

/// A position in a run of tokens, which ends at a closing bracket or at the end of the text. It never moves
/// past that end. A copy is a bookmark, which is how the parsers look ahead.
class Cursor {
 public:
  /// `all` must be the whole list, since a bracket knows its partner by its index.
  Cursor(std::string_view text, std::span<const Token> all, std::size_t start = 0)
      : text_(text), tokens_(all.data()), at_(start) {}

  [[nodiscard]] const Token& token() const { return tokens_[at_]; }
  [[nodiscard]] std::string_view text() const { return {text_.data() + token().offset, token().length}; }
  /// The text without backticks.
  [[nodiscard]] std::string_view name() const {
    return is(Token::Kind::quoted_word) ? text().substr(1, token().length - 2) : text();
  }
  [[nodiscard]] bool is(Token::Kind kind) const { return token().kind == kind; }
  [[nodiscard]] bool is(char character) const { return token().first == character && token().length == 1; }
  [[nodiscard]] bool is(std::string_view word) const {
    return token().first == word.front() && text() == word;
  }
  [[nodiscard]] bool is_any(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [this](std::string_view word) { return is(word); });
  }
  [[nodiscard]] bool is_name() const { return is(Token::Kind::word) || is(Token::Kind::quoted_word); }
  /// It is `character`, with no space before it.
  [[nodiscard]] bool touches(char character) const { return is(character) && !token().follows_space; }
  /// From 1, in bytes. It stops counting at 1,024, so that one endless line costs no more than many.
  [[nodiscard]] std::uint32_t column() const {
    const std::size_t reach = std::min<std::size_t>(token().offset, 1023);
    const std::string_view before = text_.substr(token().offset - reach, reach);
    const std::size_t mark = before.starts_with("\xEF\xBB\xBF") ? 2 : std::string_view::npos;
    const std::size_t line_end = before.find_last_of("\r\n");
    return static_cast<std::uint32_t>(reach - (line_end == std::string_view::npos ? mark : line_end));
  }
  [[nodiscard]] bool done() const { return is(Token::Kind::close) || is(Token::Kind::end); }
  [[nodiscard]] bool starts_line() const { return token().starts_line; }
  [[nodiscard]] bool ends_statement() const { return done() || starts_line() || is(';'); }
  [[nodiscard]] bool operator==(const Cursor& other) const { return at_ == other.at_; }

  /// Past one token, or past a pair of brackets and all between them.
  void skip() {
    if (!done()) at_ = (is(Token::Kind::open) ? token().partner : at_) + 1;
  }
  [[nodiscard]] Cursor following() const {
    Cursor after = *this;
    after.skip();
    return after;
  }
  template <typename What>
  bool accept(What what) {
    if (!is(what)) return false;
    skip();
    return true;
  }
  /// At an opening bracket: a cursor over what it holds. This one moves past them.
  Cursor enter() {
    Cursor inside = *this;
    ++inside.at_;
    skip();
    return inside;
  }

  /// The text from where `start` stands to the last token passed.
  [[nodiscard]] std::string_view since(const Cursor& start) const {
    const std::size_t begin = start.token().offset;
    return text_.substr(begin,
                        at_ == start.at_ ? 0 : tokens_[at_ - 1].offset + tokens_[at_ - 1].length - begin);
  }

 private:
  std::string_view text_;
  const Token* tokens_;
  std::size_t at_;
};

}  // namespace ivarfit::swift::syntax
