#include "fix/rewrite/field_list.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "fix/rewrite/brackets.h"
#include "fix/rewrite/comments.h"
#include "support/error.h"

namespace ivarfit::fix {
namespace {

/// Words that may stand before a field's name and be missing from its type as Clang prints it.
bool is_specifier_word(const source::Word& word) {
  return is_one_of(word, {"_Alignas",
                          "_Atomic",
                          "_Bool",
                          "_Complex",
                          "_Nonnull",
                          "_Null_unspecified",
                          "_Nullable",
                          "__attribute__",
                          "__block",
                          "__extension__",
                          "__kindof",
                          "__nonnull",
                          "__nullable",
                          "__restrict",
                          "__strong",
                          "__typeof",
                          "__typeof__",
                          "__unsafe_unretained",
                          "__unused",
                          "__weak",
                          "IBInspectable",
                          "IBOutlet",
                          "IBOutletCollection",
                          "alignas",
                          "bool",
                          "class",
                          "const",
                          "decltype",
                          "enum",
                          "int",
                          "mutable",
                          "restrict",
                          "signed",
                          "struct",
                          "typename",
                          "typeof",
                          "union",
                          "volatile"});
}

class ListReader {
 public:
  ListReader(std::string_view text, const Type& owner, std::span<const Field> fields,
             std::span<const std::size_t> offsets)
      : text_(text), words_(source::split_words(text)), owner_(owner), fields_(fields) {
    for (std::size_t index = 0; index < fields.size(); ++index)
      names_.push_back(find_name(fields[index], offsets[index]));
  }

  FieldList read() {
    const std::size_t open = enclosing_brace(words_, names_.front());
    if (open == SIZE_MAX)
      throw Error("its fields are included from another file, or a macro opens their list");
    const std::size_t close = step_over(words_, open) - 1;
    check_directives(open, close);
    visibility_ = default_visibility(open);
    taken_to_ = end_of(open);
    for (std::size_t index = open + 1; index < close;) {
      if (words_[index] == "#") {
        do ++index;
        while (index < close && !words_[index].starts_line);
        taken_to_ = text_.find('\n', end_of(index - 1));
      } else if (const std::size_t after = end_of_label(index); after != index) {
        add_label(std::exchange(index, after), after);
      } else {
        const std::size_t first = std::exchange(index, end_of_member(index, close));
        add_member(first, index);
      }
    }
    if (found_ != fields_.size()) throw Error("a macro or an #include declares {}", fields_[found_].name);
    find_headings(text_, end_of(open), list_);
    return std::move(list_);
  }

 private:
  [[nodiscard]] std::size_t begin_of(std::size_t word) const {
    return static_cast<std::size_t>(words_[word].text.data() - text_.data());
  }
  [[nodiscard]] std::size_t end_of(std::size_t word) const {
    return begin_of(word) + words_[word].text.size();
  }

  [[nodiscard]] std::size_t find_name(const Field& field, std::size_t offset) const {
    const auto start = [this](const source::Word& word) {
      return static_cast<std::size_t>(word.text.data() - text_.data());
    };
    const auto word = std::ranges::lower_bound(words_, offset, {}, start);
    const bool found =
        word != words_.end() && start(*word) == offset &&
        (field.name.empty() ? is_one_of(*word, {"struct", "union", "{"}) : *word == field.name);
    if (!found)
      throw Error("a macro declares {}", field.name.empty() ? Atom("one of its fields") : field.name);
    return static_cast<std::size_t>(word - words_.begin());
  }

  void check_directives(std::size_t open, std::size_t close) const {
    if (words_[close] != "}") throw Error("the brace that ends its fields was not found");
    for (std::size_t index = open; index + 1 < close; ++index) {
      if (words_[index] == "_Pragma") throw Error("it has a _Pragma among its fields");
      if (words_[index] == "#" && !(words_[index + 1] == "pragma" && words_[index + 2] == "mark"))
        throw Error("it has #{} among its fields", words_[index + 1].text);
    }
  }

  [[nodiscard]] std::string default_visibility(std::size_t open) const {
    if (owner_.is_class()) return fields_.front().origin == Origin::interface ? "@protected" : "@private";
    while (open > 0 && !is_one_of(words_[open], {"struct", "class"})) --open;
    return words_[open] == "class" ? "private:" : "public:";
  }

  [[nodiscard]] std::size_t end_of_label(std::size_t index) const {
    const bool objc =
        words_[index] == "@" && is_one_of(words_[index + 1], {"public", "protected", "private", "package"});
    const bool cxx = is_one_of(words_[index], {"public", "protected", "private"}) && words_[index + 1] == ":";
    return objc || cxx ? index + 2 : index;
  }

  void add_label(std::size_t first, std::size_t end) {
    visibility_ = std::string(words_[first].text) + std::string(words_[first + 1].text);
    list_.labels.push_back({begin_of(first), end_of(end - 1)});
    taken_to_ = end_of(end - 1);
  }

  /// After its semicolon, or after a method's body.
  [[nodiscard]] std::size_t end_of_member(std::size_t first, std::size_t close) const {
    bool has_parameters = false;
    for (std::size_t index = first; index < close;) {
      const source::Word& word = words_[index];
      index = step_over(words_, index);
      has_parameters = has_parameters || word == "(";
      const bool is_body =
          word == "{" && has_parameters && !is_one_of(words_[first], {"struct", "union", "enum", "class"});
      if (word == ";" || (is_body && !is_one_of(words_[index], {";", ",", "{"}))) return index;
    }
    throw Error("a macro or a missing semicolon ends its fields");
  }

  void add_member(std::size_t first, std::size_t end) {
    FieldStatement member{.text = {start_of_leading_comments(text_, {taken_to_, begin_of(first)}),
                                   end_of_trailing_comments(text_, {end_of(end - 1), begin_of(end)})},
                          .code = begin_of(first),
                          .visibility = visibility_,
                          .label = list_.labels.size() - 1};
    taken_to_ = member.text.end;
    for (; found_ < names_.size() && names_[found_] >= first && names_[found_] < end; ++found_)
      member.fields.push_back(found_);
    const source::Words words = source::Words(words_).subspan(first, end - first);
    if (member.fields.empty()) {
      check_other_member(words);
    } else {
      check_specifiers(first, member.fields.front());
      check_initialiser(names_[member.fields.front()], end);
      find_declarators(first, member);
    }
    list_.members.push_back(std::move(member));
  }

  void check_other_member(source::Words words) const {
    if (words.size() > 1 && (owner_.is_class() || source::looks_like_macro(words.front().text)) &&
        !is_specifier_word(words.front()) && !is_one_of(words.front(), {"_Static_assert", "static_assert"})) {
      throw Error("it has the macro {} among its fields", words.front().text);
    }
    for (std::size_t index = 0; index + 2 < words.size(); index = step_over(words, index)) {
      const bool constructs = words[index] == plain_name(owner_.name) && words[index + 1] == "(" &&
                              (index == 0 || words[index - 1] != "~");
      if (constructs && words[words.size() - 2] != "default" && words[words.size() - 2] != "delete")
        throw Error("it has a constructor, which initialises its fields in their order");
      if (words[index] == "operator" && words[index + 1].text.starts_with("<=") &&
          words[words.size() - 2] == "default")
        throw Error("its operator<=> compares its fields in their order");
    }
  }

  /// A word that is not part of the type is a macro, which could hold a label or a pragma.
  void check_specifiers(std::size_t first, std::size_t field) const {
    if (fields_[field].name.empty()) return;
    const std::string type = fields_[field].type.str();
    const std::vector<source::Word> type_words = source::split_words(type);
    for (std::size_t index = first; index < names_[field]; index = step_over(words_, index)) {
      const source::Word& word = words_[index];
      if (word == "<") return;
      const bool is_tag =
          index != first && is_one_of(words_[index - 1], {"struct", "union", "enum", "class", ":"});
      if (word.is_name && !is_tag && !is_specifier_word(word) &&
          std::ranges::count(type_words, word.text, &source::Word::text) == 0)
        throw Error("it has the macro {} among its fields", word.text);
    }
  }

  void check_initialiser(std::size_t name, std::size_t end) const {
    bool in_initialiser = false;
    for (std::size_t index = name + 1; index < end && !fields_[found_ - 1].name.empty(); ++index) {
      in_initialiser = in_initialiser || is_one_of(words_[index], {"=", "{"});
      const bool declares = std::ranges::binary_search(names_, index);
      const bool mentions = std::ranges::count(fields_, words_[index].text, &Field::name) != 0;
      if (in_initialiser && !declares && (mentions || is_one_of(words_[index], {"this", "(", "++", "--"})))
        throw Error("the initialiser of {} may depend on the order of the fields", words_[name].text);
    }
  }

  void find_declarators(std::size_t first, FieldStatement& member) const {
    if (member.fields.size() == 1) return;
    const std::size_t name = names_[member.fields.front()];
    std::size_t declarator = name;
    while (declarator > first && is_one_of(words_[declarator - 1], {"*", "&"})) --declarator;
    const source::Words specifiers = source::Words(words_).subspan(first, declarator - first);
    const bool is_plain =
        std::ranges::none_of(specifiers, is_opening) && !specifiers.empty() &&
        (std::ranges::count(specifiers, "*", &source::Word::text) == 0 || specifiers.back() == ">");
    if (is_plain) member.specifiers = text_of(specifiers);
    for (std::size_t index = name; index < names_[member.fields.back()]; index = step_over(words_, index)) {
      if (words_[index] == ",") member.commas.push_back({begin_of(index), begin_of(index + 1)});
    }
    if (member.commas.size() + 1 != member.fields.size()) member.specifiers = {};
  }

  std::string_view text_;
  std::vector<source::Word> words_;
  const Type& owner_;
  std::span<const Field> fields_;
  /// Each field's name, as an index into `words_`.
  std::vector<std::size_t> names_;
  FieldList list_;
  std::size_t found_ = 0;
  std::string visibility_;
  /// Comments before this offset belong to something else.
  std::size_t taken_to_ = 0;
};

}  // namespace

FieldList read_field_list(std::string_view text, const Type& owner, std::span<const Field> fields,
                          std::span<const std::size_t> offsets) {
  return ListReader(text, owner, fields, offsets).read();
}

}  // namespace ivarfit::fix
