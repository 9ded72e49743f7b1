#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ivarfit::swift::syntax {

/// How deep brackets, types, expressions and string interpolations may nest.
inline constexpr unsigned deepest_nesting = 256;

struct Token {
  enum class Kind : std::uint8_t {
    end,
    /// An identifier or a keyword.
    word,
    /// An identifier in backticks.
    quoted_word,
    /// `#if`, `#selector` and their like.
    pound_word,
    integer,
    floating,
    string,
    regex,
    open,
    close,
    /// One character of an operator, or `->`. That way `>>` needs no splitting in `A<B<C>>`.
    symbol,
    /// One of `. , : ; @ \`, or `...`, or any other character.
    punctuation,
  };

  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  std::uint32_t line = 0;
  /// For an opening bracket, the index of the one that closes it.
  std::uint32_t partner = 0;
  Kind kind = Kind::end;
  /// Its first character.
  char first = 0;
  bool starts_line = false;
  bool follows_space = false;
};

/// Text from `begin` to `end` that cannot be trusted.
struct Damage {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t line = 0;
  std::string message;
};

struct Tokens {
  /// The last is of the kind `end`. Brackets always pair up: missing ones are added, with no length.
  std::vector<Token> list;
  /// In order, and never overlapping.
  std::vector<Damage> damage;
};

/// Throws only for nesting past the limit.
Tokens tokenise(std::string_view text);

}  // namespace ivarfit::swift::syntax
