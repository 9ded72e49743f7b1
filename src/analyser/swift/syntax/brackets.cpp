// One missing brace would make the rest of a file part of one function body, which is skipped unread. So a
// file whose brackets do not pair up is cut wherever a declaration starts in the first column, and each piece
// is paired on its own. The pieces that balance are as good as in a sound file.
#include "swift/syntax/brackets.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "support/error.h"

namespace ivarfit::swift::syntax {
namespace {

char closer_of(char opener) {
  if (opener == '(') return ')';
  return opener == '[' ? ']' : '}';
}

void push_opener(std::vector<std::uint32_t>& open, std::size_t index, const Token& token) {
  if (open.size() >= deepest_nesting)
    throw Error("line {}: brackets are limited to {} levels", token.line, deepest_nesting);
  open.push_back(static_cast<std::uint32_t>(index));
}

bool pair_balanced(std::vector<Token>& list) {
  std::vector<std::uint32_t> open;
  for (std::uint32_t index = 0; index < list.size(); ++index) {
    const Token& token = list[index];
    if (token.kind == Token::Kind::open) {
      if (open.size() >= deepest_nesting) return false;
      open.push_back(index);
    } else if (token.kind == Token::Kind::close) {
      if (open.empty() || closer_of(list[open.back()].first) != token.first) return false;
      list[open.back()].partner = index;
      open.pop_back();
    }
  }
  return open.empty();
}

bool starts_top_level_declaration(const Token& token, std::string_view text) {
  static constexpr std::array<std::string_view, 18> starters{
      "@",         "class",    "struct",    "enum",    "actor",    "protocol",
      "extension", "import",   "typealias", "final",   "private",  "fileprivate",
      "open",      "internal", "public",    "package", "indirect", "nonisolated"};
  const bool in_first_column =
      token.offset > 0 && (text[token.offset - 1] == '\n' || text[token.offset - 1] == '\r');
  return in_first_column && std::ranges::count(starters, text.substr(token.offset, token.length)) > 0;
}

/// Appends pieces to a list, adding the closing brackets that they lack and dropping those that close
/// nothing.
class BracketMender {
 public:
  explicit BracketMender(std::vector<Token>& mended) : mended_(mended) {}

  /// Returns its first fault, with no range.
  std::optional<Damage> append(std::span<const Token> piece) {
    for (const Token& token : piece) {
      if (token.kind == Token::Kind::close) {
        close_with(token);
        continue;
      }
      if (token.kind == Token::Kind::open) push_opener(open_, mended_.size(), token);
      mended_.push_back(token);
    }
    while (!open_.empty()) supply_closer();
    return std::exchange(fault_, std::nullopt);
  }

 private:
  void close_with(const Token& closer) {
    const auto matches = [&](std::uint32_t index) { return closer_of(mended_[index].first) == closer.first; };
    const bool can_close =
        closer.first == '}' ? std::ranges::any_of(open_, matches) : !open_.empty() && matches(open_.back());
    if (!can_close) {
      note(closer.line, fmt::format("this '{}' closes nothing", closer.first));
      return;
    }
    while (!matches(open_.back())) supply_closer();
    close_innermost(closer);
  }

  void supply_closer() {
    const Token opener = mended_[open_.back()];
    const Token last = mended_.back();
    note(opener.line, fmt::format("this '{}' is never closed", opener.first));
    close_innermost({.offset = last.offset + last.length,
                     .line = last.line,
                     .kind = Token::Kind::close,
                     .first = closer_of(opener.first)});
  }

  void close_innermost(const Token& closer) {
    mended_[open_.back()].partner = static_cast<std::uint32_t>(mended_.size());
    open_.pop_back();
    mended_.push_back(closer);
  }

  void note(std::uint32_t line, std::string message) {
    if (!fault_) fault_ = Damage{.line = line, .message = std::move(message)};
  }

  std::vector<Token>& mended_;
  std::vector<std::uint32_t> open_;
  std::optional<Damage> fault_;
};

}  // namespace

void pair_brackets(Tokens& tokens, std::string_view text) {
  if (tokens.damage.empty() && pair_balanced(tokens.list)) return;
  const std::span<const Token> all(tokens.list);
  Tokens mended;
  BracketMender mender(mended.list);
  auto lexed = tokens.damage.begin();
  for (std::size_t first = 0, next = 1; next < all.size(); ++next) {
    const bool is_last = next + 1 == all.size();
    if (!is_last && !starts_top_level_declaration(all[next], text)) continue;
    std::optional<Damage> fault = mender.append(all.subspan(first, next - first));
    const auto in_piece = [&] {
      return lexed != tokens.damage.end() && (is_last || lexed->begin < all[next].offset);
    };
    if (in_piece()) fault = *lexed;
    while (in_piece()) ++lexed;
    if (fault) mended.damage.push_back({all[first].offset, all[next].offset, fault->line, fault->message});
    first = next;
  }
  if (lexed != tokens.damage.end()) mended.damage.push_back(*lexed);
  mended.list.push_back(all.back());
  tokens = std::move(mended);
}

}  // namespace ivarfit::swift::syntax
