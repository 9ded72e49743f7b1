#include "project/manifest/tokens.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "project/targets/limits.h"
#include "project/targets/node.h"

namespace ivarfit::project {
namespace {

using Sort = Token::Sort;

bool is_name_letter(char letter) { return llvm::isAlnum(letter) || letter == '_' || !llvm::isASCII(letter); }

char closer_of(char opener) {
  const std::size_t index = std::string_view("([{<").find(opener);
  return index == std::string_view::npos ? opener : ")]}>"[index];
}

class ManifestScanner {
 public:
  ManifestScanner(llvm::StringRef text, Syntax syntax)
      : text_(text), rest_(text), ruby_(syntax == Syntax::ruby) {}

  std::vector<Token> scan() && {
    skip_documents();
    while (!rest_.empty()) step();
    add(Sort::end, "");
    return std::move(tokens_);
  }

 private:
  void add(Sort sort, llvm::StringRef text) {
    tokens_.push_back({sort, text.str(), std::exchange(after_space_, false)});
  }

  llvm::StringRef cut(std::size_t count) {
    const llvm::StringRef start = rest_.take_front(count);
    rest_ = rest_.substr(start.size());
    return start;
  }

  llvm::StringRef cut_name() { return cut(rest_.find_if_not(is_name_letter)); }

  [[noreturn]] void fail(llvm::StringRef from) const {
    throw Error("the string on line {} is not closed", text_.drop_back(from.size()).count('\n') + 1);
  }

  void step() {
    if (skip_blank()) {
      after_space_ = true;
    } else if (rest_.consume_front("\n")) {
      add(Sort::line_end, "\n");
      skip_documents();
    } else if (rest_.consume_front(";")) {
      add(Sort::line_end, "\n");
    } else if (!(ruby_ ? ruby_literal() : swift_literal())) {
      word();
    }
  }

  bool skip_blank() {
    if (rest_.starts_with(ruby_ ? "#" : "//")) {
      cut(rest_.find('\n'));
    } else if (!ruby_ && rest_.starts_with("/*")) {
      unsigned depth = 0;
      do {
        if (rest_.consume_front("/*")) {
          ++depth;
        } else if (rest_.consume_front("*/")) {
          --depth;
        } else {
          cut(1);
        }
      } while (depth > 0 && !rest_.empty());
    } else if (!rest_.consume_front("\\\n") && !rest_.consume_front("\\\r\n")) {
      return !cut(rest_.find_first_not_of(" \t\r\f")).empty();
    }
    return true;
  }

  /// The bodies of the line's here-documents, and Ruby's long comments.
  void skip_documents() {
    for (const llvm::StringRef last_line : std::exchange(documents_, {})) skip_through(last_line);
    while (ruby_ && rest_.starts_with("=begin")) skip_through("=end");
  }

  void skip_through(llvm::StringRef last_line) {
    const llvm::StringRef from = rest_;
    for (llvm::StringRef line; line.trim() != last_line; std::tie(line, rest_) = rest_.split('\n')) {
      if (rest_.empty()) fail(from);
    }
  }

  void word() {
    if (llvm::isDigit(rest_.front())) {
      add(Sort::text, cut(rest_.find_first_not_of("0123456789._")));
    } else if (const bool has_sigil = llvm::StringRef(ruby_ ? "@$" : "#$").contains(rest_.front());
               has_sigil || is_name_letter(rest_.front())) {
      std::string name = cut(has_sigil ? 1 : 0).str();
      name += cut_name();
      if (ruby_ && (rest_.starts_with("?") || rest_.starts_with("!")) && !rest_.substr(1).starts_with("="))
        name += cut(1);
      add(Sort::name, name);
    } else {
      for (const llvm::StringRef mark : {"||=", "&&=", "===", "=>", "==", "!=", "<=", ">=", "=~",
                                         "+=", "-=", "<<", "&&", "||", "::", "??", "->", "..", "&."}) {
        if (rest_.consume_front(mark)) return add(Sort::mark, mark);
      }
      add(Sort::mark, cut(1));
    }
  }

  bool swift_literal() {
    const std::size_t hashes = rest_.find_first_not_of('#');
    if (!rest_.substr(hashes).starts_with("\"")) return false;
    const std::string fence = cut(hashes).str();
    const std::string quotes = cut(rest_.starts_with(R"(""")") ? 3 : 1).str();
    string(quotes + fence, "\\" + fence + "(", hashes == 0);
    return true;
  }

  bool ruby_literal() {
    if (rest_.consume_front("\"")) {
      string("\"", "#{", true);
    } else if (rest_.starts_with("'")) {
      add(Sort::text, delimited());
    } else if (rest_.consume_front("`")) {
      const std::size_t start = tokens_.size();
      string("`", "#{", true);
      tokens_.resize(start);
      add(Sort::text, unknown_text);
    } else if (rest_.starts_with("/") && expects_value()) {
      delimited();
      cut_name();
      add(Sort::text, unknown_text);
    } else if (rest_.size() > 1 && rest_[0] == ':' && is_name_letter(rest_[1]) && expects_value()) {
      cut(1);
      add(Sort::text, cut_name());
      rest_.consume_front("?");
    } else {
      return here_document() || percent_literal();
    }
    return true;
  }

  /// Tells `x /re/` and `f(/re/)` from `x / 2` and `x/2`.
  [[nodiscard]] bool expects_value() const {
    if (tokens_.empty()) return true;
    const Token& last = tokens_.back();
    if (last.sort != Sort::name && last.sort != Sort::text && !last.is_any({")", "]", "}"})) return true;
    return after_space_ && rest_.size() > 1 && rest_[1] != ' ';
  }

  bool here_document() {
    llvm::StringRef after = rest_;
    if (!after.consume_front("<<")) return false;
    const bool indented = after.consume_front("-") || after.consume_front("~");
    const bool quoted = indented && (after.consume_front("'") || after.consume_front("\""));
    const llvm::StringRef name = after.take_while(is_name_letter);
    if (name.empty() || (!indented && !llvm::isUpper(name.front()))) return false;
    documents_.push_back(name);
    rest_ = after.substr(name.size() + (quoted ? 1 : 0));
    add(Sort::text, unknown_text);
    return true;
  }

  bool percent_literal() {
    if (rest_.size() < 3 || rest_[0] != '%' || !expects_value()) return false;
    const bool has_letter = llvm::isAlpha(rest_[1]);
    const char letter = has_letter ? llvm::toLower(rest_[1]) : 'q';
    if (!llvm::StringRef("([{<|!/").contains(rest_[has_letter ? 2 : 1])) return false;
    cut(has_letter ? 2 : 1);
    const std::string body = delimited();
    const auto plain = [](llvm::StringRef text) { return text.contains("#{") ? unknown_text : text.str(); };
    if (letter != 'w' && letter != 'i') {
      add(Sort::text, letter == 'q' ? plain(body) : unknown_text);
      return true;
    }
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(body, words);
    add(Sort::mark, "[");
    for (const llvm::StringRef each : words) {
      add(Sort::text, plain(each));
      add(Sort::mark, ",");
    }
    add(Sort::mark, "]");
    return true;
  }

  /// What lies between the next character and its partner.
  std::string delimited() {
    const llvm::StringRef from = rest_;
    const char opener = cut(1).front();
    const char closer = closer_of(opener);
    std::string body;
    for (unsigned depth = 1; !rest_.empty();) {
      const char letter = cut(1).front();
      if (letter == '\\' && !rest_.empty() && (rest_[0] == closer || rest_[0] == '\\')) {
        body += cut(1);
        continue;
      }
      if (letter == closer && --depth == 0) return body;
      if (letter == opener) ++depth;
      body += letter;
    }
    fail(from);
  }

  void string(llvm::StringRef closer, llvm::StringRef code_opener, bool has_escapes) {
    const llvm::StringRef from = rest_;
    std::string piece;
    bool has_code = false;
    while (!rest_.consume_front(closer)) {
      if (rest_.empty()) fail(from);
      if (rest_.consume_front(code_opener)) {
        if (!std::exchange(has_code, true)) add(Sort::mark, "(");
        add(Sort::text, std::exchange(piece, {}));
        code(code_opener.back());
      } else if (has_escapes && rest_.consume_front("\\")) {
        const llvm::StringRef letter = cut(1);
        piece += letter == "n" ? "\n" : letter == "t" ? "\t" : letter;
      } else {
        piece += cut(1);
      }
    }
    add(Sort::text, piece);
    if (has_code) add(Sort::mark, ")");
  }

  void code(char opener) {
    const auto level = allowance_.descend();
    add(Sort::mark, "+");
    add(Sort::mark, "(");
    for (unsigned depth = 1; !rest_.empty(); step()) {
      if (rest_[0] == opener) ++depth;
      if (rest_[0] == closer_of(opener) && --depth == 0) break;
    }
    cut(1);
    add(Sort::mark, ")");
    add(Sort::mark, "+");
  }

  llvm::StringRef text_;
  llvm::StringRef rest_;
  bool ruby_;
  bool after_space_ = false;
  std::vector<llvm::StringRef> documents_;
  std::vector<Token> tokens_;
  Allowance allowance_;
};

}  // namespace

bool Token::is_any(std::initializer_list<std::string_view> words) const {
  return std::ranges::any_of(words, [this](std::string_view word) { return is(word); });
}

Tokens::Tokens(std::string_view text, Syntax syntax) : tokens_(ManifestScanner(text, syntax).scan()) {}

const Token& Tokens::peek(std::size_t ahead) const {
  return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
}

const Token& Tokens::next() {
  const Token& token = peek();
  if (!at_end()) ++position_;
  return token;
}

bool Tokens::take(std::string_view word) {
  if (!peek().is(word)) return false;
  next();
  return true;
}

void Tokens::skip_line_ends() {
  while (take("\n")) {
  }
}

}  // namespace ivarfit::project
