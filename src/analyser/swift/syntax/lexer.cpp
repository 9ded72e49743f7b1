// Most of a file is function bodies, which are skipped by their brackets. So the lexer's real job is to know
// which brackets do not count: those in comments, strings, interpolations and regular expressions.
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <string>

#include "support/error.h"
#include "swift/syntax/brackets.h"
#include "swift/syntax/tokens.h"

namespace ivarfit::swift::syntax {
namespace {

enum class CharacterClass : std::uint8_t { other, letter, digit, space, line_end, symbol, open, close };

constexpr std::array<CharacterClass, 256> character_classes = [] {
  std::array<CharacterClass, 256> classes{};
  const auto set = [&](std::string_view characters, CharacterClass to) {
    for (const char character : characters) classes.at(static_cast<unsigned char>(character)) = to;
  };
  std::fill(classes.begin() + 0x80, classes.end(), CharacterClass::letter);
  set("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$", CharacterClass::letter);
  set("0123456789", CharacterClass::digit);
  set(" \t\v\f", CharacterClass::space);
  set("\r\n", CharacterClass::line_end);
  set("/=-+!*%<>&|^~?", CharacterClass::symbol);
  set("([{", CharacterClass::open);
  set(")]}", CharacterClass::close);
  return classes;
}();

/// Past this, a lone slash is an operator. It keeps a long line of slashes linear.
constexpr std::size_t longest_bare_regex = 1024;

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Tokens run() {
    if (looking_at("\xEF\xBB\xBF")) at_ += 3;
    if (looking_at("#!")) skip_line();
    Tokens tokens;
    tokens.list.reserve((text_.size() / 4) + 1);
    Token token;
    do {
      token = next(token);
      tokens.list.push_back(token);
    } while (token.kind != Token::Kind::end);
    tokens.list.front().starts_line = true;
    tokens.damage = std::move(damage_);
    return tokens;
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  [[nodiscard]] CharacterClass class_at(std::size_t ahead = 0) const {
    return character_classes[static_cast<unsigned char>(peek(ahead))];
  }
  [[nodiscard]] bool done() const { return at_ >= text_.size(); }
  [[nodiscard]] bool looking_at(std::string_view what) const { return text_.substr(at_).starts_with(what); }
  /// Text pasted from a web page holds these, and Swift takes them for spaces.
  [[nodiscard]] bool at_no_break_space() const { return peek() == '\xC2' && peek(1) == '\xA0'; }
  [[nodiscard]] std::size_t pounds_at(std::size_t ahead, std::size_t most) const {
    std::size_t count = 0;
    while (count < most && peek(ahead + count) == '#') ++count;
    return count;
  }

  /// Past one character, which may end a line.
  void step() {
    const char character = peek();
    if (character == '\n' || (character == '\r' && peek(1) != '\n')) ++line_;
    if (!done()) ++at_;
  }

  void skip_line() {
    while (!done() && class_at() != CharacterClass::line_end) ++at_;
  }

  void report(std::size_t begin, std::uint32_t line, const char* message) {
    damage_.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_), line, message});
  }

  void skip_block_comment() {
    const std::size_t begin = at_;
    const std::uint32_t line = line_;
    for (std::size_t depth = 0; !done();) {
      const bool opens = peek() == '/' && peek(1) == '*';
      if (!opens && (peek() != '*' || peek(1) != '/')) {
        step();
        continue;
      }
      at_ += 2;
      depth = opens ? depth + 1 : depth - 1;
      if (depth == 0) return;
    }
    report(begin, line, "this comment is never closed");
  }

  void skip_trivia() {
    for (;;) {
      while (class_at() == CharacterClass::space) ++at_;
      if (class_at() == CharacterClass::line_end) {
        step();
      } else if (peek() == '/' && peek(1) == '/') {
        skip_line();
      } else if (peek() == '/' && peek(1) == '*') {
        skip_block_comment();
      } else if (at_no_break_space()) {
        at_ += 2;
      } else {
        return;
      }
    }
  }

  Token next(const Token& previous) {
    const std::size_t start = at_;
    const std::uint32_t line = line_;
    skip_trivia();
    Token token{.offset = static_cast<std::uint32_t>(at_),
                .line = line_,
                .first = peek(),
                .starts_line = line_ != line || done(),
                .follows_space = at_ != start};
    token.kind = done() ? Token::Kind::end : scan(previous, token);
    token.length = static_cast<std::uint32_t>(at_ - token.offset);
    return token;
  }

  Token::Kind take(std::size_t count, Token::Kind kind) {
    at_ += count;
    return kind;
  }

  Token::Kind scan(const Token& previous, const Token& token) {
    switch (class_at()) {
      case CharacterClass::letter: skip_word(); return Token::Kind::word;
      case CharacterClass::digit: return scan_number(previous.first == '.' && previous.length == 1);
      case CharacterClass::open: return take(1, Token::Kind::open);
      case CharacterClass::close: return take(1, Token::Kind::close);
      case CharacterClass::symbol:
        if (peek() == '/' && expects_operand(previous, token) && skip_bare_regex()) return Token::Kind::regex;
        return take(peek() == '-' && peek(1) == '>' ? 2 : 1, Token::Kind::symbol);
      default: break;
    }
    if (peek() == '"') return scan_string(0);
    if (peek() == '#') return scan_pounds();
    if (peek() == '`') return scan_quoted_word();
    return take(looking_at("...") ? 3 : 1, Token::Kind::punctuation);
  }

  void skip_word() {
    while ((class_at() == CharacterClass::letter && !at_no_break_space()) ||
           class_at() == CharacterClass::digit)
      ++at_;
  }

  Token::Kind scan_quoted_word() {
    const std::size_t end = text_.find_first_of("`\r\n", at_ + 1);
    if (end == std::string_view::npos || text_[end] != '`') return take(1, Token::Kind::punctuation);
    return take(end + 1 - at_, Token::Kind::quoted_word);
  }

  Token::Kind scan_number(bool is_tuple_index) {
    const char exponent = looking_at("0x") ? 'p' : 'e';
    bool is_floating = false;
    for (;; ++at_) {
      if (llvm::toLower(peek()) == exponent) {
        is_floating = true;
        if (peek(1) == '+' || peek(1) == '-') ++at_;
      } else if (peek() == '.' && !is_tuple_index && !is_floating && llvm::isDigit(peek(1))) {
        is_floating = true;
      } else if (!llvm::isAlnum(peek()) && peek() != '_') {
        return is_floating ? Token::Kind::floating : Token::Kind::integer;
      }
    }
  }

  Token::Kind scan_pounds() {
    const std::size_t pounds = pounds_at(0, deepest_nesting);
    at_ += pounds;
    if (peek() == '"') return scan_string(pounds);
    if (peek() == '/') return scan_extended_regex(pounds);
    skip_word();
    return Token::Kind::pound_word;
  }

  Token::Kind scan_string(std::size_t pounds) {
    const std::size_t begin = at_;
    const std::uint32_t line = line_;
    // #"""# is a raw string of one quotation mark.
    const bool is_multiline =
        looking_at(R"(""")") &&
        (pounds == 0 || class_at(3) == CharacterClass::line_end || class_at(3) == CharacterClass::space);
    const std::string_view quotes = is_multiline ? R"(""")" : R"(")";
    at_ += quotes.size();
    while (!done() && (is_multiline || class_at() != CharacterClass::line_end)) {
      if (peek() == '"' && looking_at(quotes) && pounds_at(quotes.size(), pounds) == pounds)
        return take(quotes.size() + pounds, Token::Kind::string);
      if (peek() == '\\' && pounds_at(1, pounds) == pounds) {
        at_ += 1 + pounds;
        if (peek() == '(') {
          skip_interpolation(is_multiline);
          continue;
        }
      }
      step();
    }
    report(begin, line, "this string is never closed");
    return Token::Kind::string;
  }

  void skip_interpolation(bool may_span_lines) {
    if (++interpolations_ > deepest_nesting)
      throw Error("line {}: strings are limited to {} levels of interpolation", line_, deepest_nesting);
    Token token;
    std::size_t depth = 0;
    do {
      while (class_at() == CharacterClass::space) ++at_;
      if (!may_span_lines && class_at() == CharacterClass::line_end) break;
      token = next(token);
      if (token.first == '(') ++depth;
      if (token.first == ')') --depth;
    } while (depth > 0 && token.kind != Token::Kind::end);
    --interpolations_;
  }

  Token::Kind scan_extended_regex(std::size_t pounds) {
    const std::size_t begin = at_++;
    const std::uint32_t line = line_;
    for (; !done(); step()) {
      if (peek() == '/' && pounds_at(1, pounds) == pounds) return take(1 + pounds, Token::Kind::regex);
      if (peek() == '\\') step();
    }
    report(begin, line, "this regular expression is never closed");
    return Token::Kind::regex;
  }

  /// Whether a slash here could start a regular expression, and not divide.
  [[nodiscard]] bool expects_operand(const Token& previous, const Token& slash) const {
    const std::string_view word = text_.substr(previous.offset, previous.length);
    if (word == "func" || word == "operator") return false;
    return slash.follows_space || previous.kind == Token::Kind::open || word == "," || word == ":";
  }

  /// As Swift does, this takes `/a/` only if it neither starts nor ends with a space, and closes no
  /// parenthesis that it did not open.
  bool skip_bare_regex() {
    if (class_at(1) == CharacterClass::space || (peek(1) == '=' && class_at(2) == CharacterClass::space))
      return false;
    int groups = 0;
    int sets = 0;
    for (std::size_t ahead = 1; ahead < longest_bare_regex && groups >= 0; ++ahead) {
      const char character = peek(ahead);
      if (character == '\0' || class_at(ahead) == CharacterClass::line_end) return false;
      if (character == '/') {
        if (peek(ahead - 1) == ' ' && peek(ahead - 2) != '\\') return false;
        at_ += ahead + 1;
        return true;
      }
      if (character == '\\' && class_at(ahead + 1) != CharacterClass::line_end) ++ahead;
      if (character == '[') ++sets;
      if (character == ']' && sets > 0) --sets;
      if (character == '(' && sets == 0) ++groups;
      if (character == ')' && sets == 0) --groups;
    }
    return false;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::uint32_t line_ = 1;
  unsigned interpolations_ = 0;
  std::vector<Damage> damage_;
};

}  // namespace

Tokens tokenise(std::string_view text) {
  Tokens tokens = Lexer(text).run();
  pair_brackets(tokens, text);
  return tokens;
}

}  // namespace ivarfit::swift::syntax
