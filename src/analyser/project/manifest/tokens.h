#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace ivarfit::project {

enum class Syntax : std::uint8_t { ruby, swift };

struct Token {
  enum class Sort : std::uint8_t { name, text, mark, line_end, end };

  Sort sort = Sort::end;
  /// For a string, a symbol or a number, its value.
  std::string text;
  bool after_space = false;

  /// Whether it is this name or mark.
  [[nodiscard]] bool is(std::string_view word) const { return sort != Sort::text && text == word; }
  [[nodiscard]] bool is_any(std::initializer_list<std::string_view> words) const;
};

/// The tokens of a manifest, in order. A string with code in it comes as `("a" + (code) + "b")`, and a
/// literal that is no plain text, such as a command in backticks, as `unknown_text`.
class Tokens {
 public:
  /// Throws if a string is not closed.
  Tokens(std::string_view text, Syntax syntax);

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool at_end() const { return peek().sort == Token::Sort::end; }
  [[nodiscard]] std::size_t position() const { return position_; }
  const Token& next();
  bool take(std::string_view word);
  void skip_line_ends();

 private:
  std::vector<Token> tokens_;
  std::size_t position_ = 0;
};

}  // namespace ivarfit::project
