#include "source/text/words.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <string>

namespace ivarfit::source {
namespace {

const clang::LangOptions& every_dialect() {
  static const clang::LangOptions options = [] {
    clang::LangOptions all;
    all.ObjC = all.CPlusPlus = all.CPlusPlus11 = all.CPlusPlus14 = all.LineComment = all.RawStringLiterals =
        1;
    return all;
  }();
  return options;
}

std::vector<Word> split(std::string_view text, bool first_line_only) {
  std::vector<Word> words;
  if (text.empty()) return words;
  // Clang's lexer needs a NUL at the end, so a part of a longer text is copied.
  const char* const end = text.data() + text.size();
  const std::string copy(*end == '\0' ? "" : text);
  const char* const lexed = copy.empty() ? text.data() : copy.c_str();
  clang::Lexer lexer({}, every_dialect(), lexed, lexed, lexed + text.size());
  for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
    const char* const start = text.data() + (lexer.getBufferLocation() - lexed) - token.getLength();
    if (first_line_only && token.isAtStartOfLine() && !words.empty()) break;
    // A non-breaking space comes as an unknown token, and is white space to the compiler.
    if (token.is(clang::tok::unknown) && !llvm::isASCII(*start)) continue;
    words.push_back(
        {{start, token.getLength()}, token.is(clang::tok::raw_identifier), token.isAtStartOfLine()});
  }
  return words;
}

}  // namespace

std::vector<Word> split_words(std::string_view text) { return split(text, false); }

std::vector<Word> split_first_line(std::string_view text) { return split(text, true); }

std::string_view text_of(Words words) {
  if (words.empty()) return {};
  return {words.front().text.data(), words.back().text.data() + words.back().text.size()};
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

bool any_word_of(llvm::StringRef list, llvm::function_ref<bool(llvm::StringRef)> test) {
  while (!(list = list.ltrim()).empty()) {
    const llvm::StringRef word = list.take_until(llvm::isSpace);
    if (test(word)) return true;
    list = list.drop_front(word.size());
  }
  return false;
}

bool is_among(llvm::StringRef name, llvm::StringRef list) {
  return any_word_of(list, [name](llvm::StringRef word) {
    return word.consume_back("*") ? name.starts_with(word) : name == word;
  });
}

bool looks_like_macro(std::string_view name) {
  if (name.starts_with("__")) return true;
  return name.size() >= 3 && std::ranges::any_of(name, llvm::isUpper) &&
         std::ranges::none_of(name, llvm::isLower);
}

}  // namespace ivarfit::source
