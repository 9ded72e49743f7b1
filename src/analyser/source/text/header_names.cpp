#include "source/text/header_names.h"

#include <utility>

#include "source/sdk/sdk_headers.h"
#include "source/text/words.h"

namespace ivarfit::source {
namespace {

class NameSorter {
 public:
  explicit NameSorter(Words words) : words_(words) {}

  HeaderNames run() && {
    bool in_directive = false;
    for (index_ = 0; index_ < words_.size(); ++index_) {
      const Word& word = words_[index_];
      if (word.starts_line) in_directive = word == "#";
      if (!in_directive) follow(word);
      if (!word.is_name) continue;
      (near(1) == "*" || in_forward_list_ ? names_.pointed_at : names_.used).push_back(word.text);
      if (in_directive ? near(-2) == "#" && is_one_of(near(-1), {"define", "undef"}) : is_declared())
        names_.declared.push_back(word.text);
    }
    return std::move(names_);
  }

 private:
  [[nodiscard]] std::string_view near(std::ptrdiff_t distance) const {
    const std::size_t index = index_ + static_cast<std::size_t>(distance);
    return index < words_.size() ? words_[index].text : "";
  }

  void follow(const Word& word) {
    braces_ += static_cast<int>(word == "{") - static_cast<int>(word == "}");
    if (word == "(" && parentheses_++ == 0) {
      const bool after_own_macro = looks_like_macro(near(-1)) && !may_be_sdk_macro(near(-1));
      in_declaring_parentheses_ =
          after_own_macro || (in_typedef_ && (is_one_of(near(1), {"*", "^"}) || near(-2) == "typedef"));
    }
    if (word == ")") --parentheses_;
    if (word == "typedef") in_typedef_ = true;
    if (word == ";" && braces_ == 0) in_typedef_ = in_forward_list_ = false;
    if (near(-1) != "@") return;
    if (word == "class") in_forward_list_ = true;
    if (word == "interface" || word == "protocol") in_container_ = !is_one_of(near(2), {";", ","});
    if (word == "end") in_container_ = false;
  }

  [[nodiscard]] bool is_declared() const {
    if (near(-2) == "@" && is_one_of(near(-1), {"interface", "protocol", "compatibility_alias"}))
      return near(1) != ";" && (near(1) != "(" || near(2) == ")");
    if (is_one_of(near(0),
                  {"typedef", "struct", "union", "enum", "const", "unsigned", "int", "long", "char"}))
      return false;
    if (in_forward_list_ || (in_container_ && !in_typedef_)) return false;
    if (parentheses_ > 0) return in_declaring_parentheses_ && (near(1) == ")" || !in_typedef_);
    if (is_one_of(near(-1), {"struct", "union", "enum"})) return is_one_of(near(1), {"{", ":"});
    if (braces_ > 0)
      return is_one_of(near(-1), {"{", ","}) &&
             (is_one_of(near(1), {"=", ",", "}"}) || looks_like_macro(near(1)));
    return near(1) == "=" || (in_typedef_ && (is_one_of(near(1), {";", ",", "["}) ||
                                              (looks_like_macro(near(1)) && near(-1) != "typedef")));
  }

  Words words_;
  std::size_t index_ = 0;
  int braces_ = 0;
  int parentheses_ = 0;
  /// As in `NS_ENUM(int, Name)`, `(^Name)` or a call of one of the project's macros; not a function's
  /// parameters.
  bool in_declaring_parentheses_ = false;
  bool in_typedef_ = false;
  bool in_container_ = false;
  bool in_forward_list_ = false;
  HeaderNames names_;
};

}  // namespace

HeaderNames names_in_header(std::string_view text) {
  const std::vector<Word> words = split_words(text);
  return NameSorter(words).run();
}

}  // namespace ivarfit::source
