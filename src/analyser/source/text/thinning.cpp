#include "source/text/thinning.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "source/text/words.h"

namespace ivarfit::source {
namespace {

/// With one of these before its parameters, it is no plain function.
bool rules_out_function(const Word& word) {
  return is_one_of(word, {"virtual", "constexpr", "consteval", "operator", "explicit", "friend", "typedef",
                          "using", "auto", "decltype", "class", "struct", "union", "enum", "namespace",
                          "requires", "return"}) ||
         (word.is_name ? looks_like_macro(word.text) : !is_one_of(word, {"::", "*", "&", "&&"}));
}

bool is_builtin_type(const Word& word) {
  return is_one_of(word,
                   {"void", "bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double"});
}

bool is_keyword_before_parentheses(const Word& word) {
  return is_builtin_type(word) ||
         is_one_of(word, {"const", "volatile", "typeof", "alignas", "_Alignas", "_Atomic", "_BitInt"});
}

/// A function has one before its name. A constructor has none, and `int count guarded_by(lock)` seems to have
/// two.
int count_types(Words head) {
  int named = 0;
  bool has_builtin = false;
  int depth = 0;
  for (const Word& word : head) {
    depth += static_cast<int>(word == "<") - static_cast<int>(word == ">") - (word == ">>" ? 2 : 0);
    if (depth > 0) continue;
    if (word == "::") --named;
    if (is_builtin_type(word)) {
      has_builtin = true;
    } else if (word.is_name && !is_one_of(word, {"const", "volatile", "inline", "static", "extern",
                                                 "template", "typename"})) {
      ++named;
    }
  }
  return head.empty() || head.front() == "::" ? 0 : named + (has_builtin ? 1 : 0);
}

bool starts_directive(const Word& word) { return word == "#" && word.starts_line; }

class SpareFinder {
 public:
  explicit SpareFinder(Words words) : words_(words) {}

  SpareText run() && {
    while (next_ < words_.size()) {
      if (starts_directive(words_[next_])) {
        keep_directive();
      } else if (std::optional<SpareFunction> function = in_container_ ? take_method() : take_function()) {
        spare_.functions.push_back(std::move(*function));
      } else {
        keep_statement();
      }
    }
    return std::move(spare_);
  }

 private:
  [[nodiscard]] const Word& at(std::size_t index) const {
    static constexpr Word end;
    return index < words_.size() ? words_[index] : end;
  }

  void keep() {
    const Word& word = words_[next_++];
    if (word.is_name && seen_.insert(word.text).second) spare_.other_names.push_back(word.text);
  }

  void keep_directive() {
    keep();
    while (next_ < words_.size() && !words_[next_].starts_line) keep();
  }

  void keep_braces() {
    int depth = 0;
    do {
      depth += static_cast<int>(at(next_) == "{") - static_cast<int>(at(next_) == "}");
      starts_directive(at(next_)) ? keep_directive() : keep();
    } while (depth > 0 && next_ < words_.size());
  }

  /// Up to where another declaration may start, which is also just inside a namespace or a record.
  void keep_statement() {
    const std::size_t start = next_;
    bool opens_scope = false;
    bool is_function_or_value = false;
    while (next_ < words_.size()) {
      const Word& word = words_[next_];
      if (word == "{" && take_body(words_.subspan(start, next_ - start))) return;
      if (word == "{" && (!opens_scope || is_function_or_value || in_container_)) return keep_braces();
      if (word == "@" && is_one_of(at(next_ + 1), {"interface", "protocol"}))
        in_container_ = !is_one_of(at(next_ + 3), {";", ","});
      // The accessors that it writes decide which properties get ivars.
      if (word == "@" && at(next_ + 1) == "implementation") return keep_the_rest();
      if (in_container_ && next_ > start && word.starts_line && is_one_of(word, {"-", "+"})) return;
      opens_scope = opens_scope || is_one_of(word, {"namespace", "class", "struct", "union", "\"C\""});
      is_function_or_value = is_function_or_value || is_one_of(word, {"(", "enum"});
      const bool ends_container = word == "end" && at(next_ - 1) == "@";
      const bool ends_label = word == ":" && is_one_of(at(next_ - 1), {"public", "protected", "private"});
      in_container_ = in_container_ && !ends_container;
      starts_directive(word) ? keep_directive() : keep();
      if (is_one_of(word, {";", "{", "}"}) || ends_container || ends_label) return;
    }
  }

  void keep_the_rest() {
    while (next_ < words_.size()) keep();
  }

  /// The index after the bracket that closes the one at `index`. Absent if a directive comes first.
  [[nodiscard]] std::optional<std::size_t> after_pair(std::size_t index, std::string_view close) const {
    const std::string_view open = words_[index].text;
    const bool angled = open == "<";
    for (int depth = 0; index < words_.size() && !starts_directive(words_[index]); ++index) {
      const Word& word = words_[index];
      if (open != "{" && is_one_of(word, {";", "{", "decltype"})) break;
      depth +=
          static_cast<int>(word == open) - static_cast<int>(word == close) - (angled && word == ">>" ? 2 : 0);
      if (depth <= 0) return index + 1;
    }
    return std::nullopt;
  }

  SpareFunction take_until(std::size_t end, SpareFunction function) {
    function.text = text_of(words_.subspan(next_, end - next_));
    next_ = end;
    return function;
  }

  /// Of a function that stays. Clang would skip it, but the names in it would bring other functions back.
  bool take_body(Words head) {
    const auto may_need_body = [](const Word& word) {
      return looks_like_macro(word.text) ||
             is_one_of(word, {"constexpr", "consteval", "auto", "decltype", "class", "struct", "union",
                              "enum", "namespace", "typedef", "requires", "concept", "^", "#"}) ||
             (word == "=" && (&word)[-1] != "operator");
    };
    if (in_container_ || head.empty() || (!head.front().is_name && head.front() != "~") ||
        !is_one_of(head.back(), {")", "const", "noexcept", "override"}) ||
        std::ranges::any_of(head, may_need_body))
      return false;
    const std::optional<std::size_t> end = after_pair(next_, "}");
    if (!end || *end == next_ + 2) return false;
    SpareFunction body;
    for (const Word& word : head) body.specifiers.push_back(word.text);
    keep();
    spare_.functions.push_back(take_until(*end - 1, std::move(body)));
    keep();
    return true;
  }

  std::optional<SpareFunction> take_method() {
    if (!is_one_of(words_[next_], {"-", "+"})) return std::nullopt;
    std::size_t end = next_;
    while (!is_one_of(at(end), {";", "@", "#", "{", ""})) ++end;
    return at(end) == ";" ? std::optional(take_until(end + 1, {})) : std::nullopt;
  }

  std::optional<SpareFunction> take_function() {
    SpareFunction function;
    std::optional<std::size_t> index = next_;
    while (index && at(*index + 1) != "(") {
      const Word& word = at(*index);
      if (word != "<" && rules_out_function(word)) return std::nullopt;
      if (word.is_name) function.specifiers.push_back(word.text);
      index = word == "<" ? after_pair(*index, ">") : *index + 1;
    }
    if (!index || count_types(words_.subspan(next_, *index - next_)) != 1) return std::nullopt;
    const Word& name = at(*index);
    if (!name.is_name || rules_out_function(name) || is_keyword_before_parentheses(name) ||
        at(*index - 1) == "::" || is_one_of(at(*index + 2), {"*", "^", "&"}))
      return std::nullopt;
    function.name = name.text;

    index = after_pair(*index + 1, ")");
    while (index && is_one_of(at(*index), {"const", "noexcept", "&", "&&"})) ++*index;
    if (!index || !is_one_of(at(*index), {";", "{"})) return std::nullopt;
    index = at(*index) == "{" ? after_pair(*index, "}") : *index + 1;
    return index ? std::optional(take_until(*index, std::move(function))) : std::nullopt;
  }

  Words words_;
  std::size_t next_ = 0;
  /// Between an @interface or @protocol and its @end.
  bool in_container_ = false;
  llvm::DenseSet<llvm::StringRef> seen_;
  SpareText spare_;
};

}  // namespace

SpareText find_spare_text(std::string_view header) {
  const std::vector<Word> words = split_words(header);
  return SpareFinder(words).run();
}

void blank_out(std::string_view part, std::string_view original, std::string& copy) {
  const auto begin = copy.begin() + (part.data() - original.data());
  std::replace_if(
      begin, begin + static_cast<std::ptrdiff_t>(part.size()),
      [](char letter) { return letter != '\n' && letter != '\r'; }, ' ');
}

}  // namespace ivarfit::source
