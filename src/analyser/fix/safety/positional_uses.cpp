// Finds what relies on the order of a struct's fields: `{1, 2}`, and in C++ `auto [a, b]`.
//
// It reads tokens, not Clang's tree: without an SDK, a statement that calls a system function is missing from
// the tree, and so is every branch of an #if but one. When in doubt, it finds a use.
#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

#include "fix/rewrite/brackets.h"
#include "fix/safety/neighbourhood.h"
#include "project/source_files.h"

namespace ivarfit::fix {
namespace {

using File = Neighbourhood::File;

/// The comma-separated parts of the bracket that opens at `open`.
std::vector<source::Words> elements_of(source::Words words, std::size_t open) {
  std::vector<source::Words> elements;
  const std::size_t close = step_over(words, open) - 1;
  for (std::size_t first = open + 1, index = first; first < close; index = step_over(words, index)) {
    if (index < close && words[index] != ",") continue;
    if (index > first) elements.push_back(words.subspan(first, std::min(index, close) - first));
    first = index + 1;
  }
  return elements;
}

bool is_all_zeros(source::Words words) {
  return std::ranges::all_of(words, [](const source::Word& word) {
    return is_one_of(word, {"{", "}", ",", "0", "NULL", "nil", "nullptr"});
  });
}

/// `int count` or `Point *origin`, where an argument would be `count` or `count + 1`.
bool looks_like_parameter(source::Words words) {
  return words.size() > 1 && words[0].is_name &&
         (words[1].is_name || is_one_of(words[1], {"*", "&", "&&", "::", "<"})) && words.back().is_name;
}

/// What an initialiser is for: the struct itself, inside so many arrays, or something that holds it.
struct Subject {
  std::size_t arrays = 0;
  bool holds_it = false;
};

bool is_positional(source::Words words, std::size_t open, Subject subject, bool is_cxx, unsigned depth = 0) {
  constexpr unsigned deepest = 32;
  if (depth > deepest) return true;
  if (is_all_zeros(words.subspan(open, step_over(words, open) - open))) return false;
  const std::vector<source::Words> elements = elements_of(words, open);
  return std::ranges::any_of(elements, [&](source::Words element) {
    const bool designated = element.front() == "." || (element.front() == "[" && element.back() != "]");
    // C++ wants designators in the order of the fields.
    if (subject.arrays == 0 && !subject.holds_it) return !designated || (is_cxx && elements.size() > 1);
    const std::size_t value =
        designated ? static_cast<std::size_t>(std::ranges::find(element, "=", &source::Word::text) -
                                              element.begin()) +
                         1
                   : 0;
    if (value >= element.size() || element[value] != "{") return !designated;
    return is_positional(element, value,
                         {subject.arrays - std::min<std::size_t>(subject.arrays, 1), subject.holds_it},
                         is_cxx, depth + 1);
  });
}

class UseFinder {
 public:
  UseFinder(std::string_view name, const std::vector<const File*>& files) : files_(files) {
    subjects_[name] = {};
    for (const File* file : files) find_macros(*file);
    for (std::size_t known = 0; std::exchange(known, subjects_.size()) != subjects_.size();) {
      for (const File* file : files) find_other_names(file->words);
    }
    for (const std::string_view keyword : {"typeof", "__typeof", "__typeof__", "decltype"})
      subjects_[keyword] = {.holds_it = true};
  }

  [[nodiscard]] std::optional<std::string> find() const {
    for (const File* file : files_) {
      const std::optional<Language> language = language_of(file->path);
      const auto is_cxx_word = [](const source::Word& word) {
        return is_one_of(word, {"::", "template", "namespace"});
      };
      const bool cxx = language ? is_cxx(*language) : std::ranges::any_of(file->words, is_cxx_word);
      for (std::size_t index = 0; index + 1 < file->words.size(); ++index) {
        const std::string_view use = use_at(file->words, index, cxx);
        if (!use.empty())
          return fmt::format("{} at {} may rely on the order of its fields", use,
                             file->place_of(file->words[index]));
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool names_it_by_value(source::Words words, std::size_t index) const {
    if (!words[index].is_name || !subjects_.contains(words[index].text)) return false;
    // A later declarator need not be a pointer: `Point *a, b`.
    if (index + 3 < words.size() && words[index + 1] == "*")
      return words[index + 3] == "," || words[index + 3] == "=";
    return true;
  }

  /// Those that stand for a brace list, such as POINT_ZERO.
  void find_macros(const File& file) {
    const source::Words words = file.words;
    for (std::size_t index = 0; index + 3 < words.size(); ++index) {
      if (words[index] != "#" || words[index + 1] != "define") continue;
      const bool has_parameters =
          words[index + 3].text.data() == words[index + 2].text.data() + words[index + 2].text.size();
      const std::size_t body = has_parameters ? step_over(words, index + 3) : index + 3;
      if (body < words.size() && words[body] == "{")
        list_macros_.emplace(words[index + 2].text, words.subspan(body));
    }
  }

  /// Adds the typedefs and macros that mean the struct, and the records that hold it.
  void find_other_names(source::Words words) {
    for (std::size_t index = 0; index < words.size(); ++index) {
      if (!names_it_by_value(words, index) || (index + 1 < words.size() && words[index + 1] == "*")) continue;
      const Subject subject = subjects_[words[index].text];
      std::size_t first = index;
      while (first > 0 && !is_one_of(words[first - 1], {";", "{", "}"}) && words[first] != "#") --first;
      const source::Words before = words.subspan(first, index - first);
      if (std::ranges::count(before, "typedef", &source::Word::text) != 0)
        add_declared_names(words, index + 1, subject);
      if (before.size() >= 3 && before[0] == "#" && before[1] == "define" && !words[index].starts_line)
        subjects_.emplace(before[2].text, subject);
      if (before.size() >= 3 && before[0] == "using")
        subjects_.emplace(before[1].text, Subject{.holds_it = true});
      if (before.size() >= 3 && is_one_of(before[0], {"struct", "class"}) && before[2] == ":")
        subjects_.emplace(before[1].text, Subject{.holds_it = true});
      add_holder(words, index);
    }
  }

  void add_declared_names(source::Words words, std::size_t index, Subject subject) {
    for (; index + 1 < words.size() && words[index] != ";"; index = step_over(words, index)) {
      if (!words[index].is_name || words[index - 1] == "*" || words[index + 1] == "(") continue;
      const bool is_plain = words[index + 1] != "[" && words[index - 1] != ">";
      subjects_.emplace(words[index].text, is_plain ? subject : Subject{.holds_it = true});
    }
  }

  void add_holder(source::Words words, std::size_t member) {
    const std::size_t open = enclosing_brace(words, member);
    if (open == SIZE_MAX || open == 0 || is_one_of(words[open - 1], {"=", ","})) return;
    // A function's head can say `struct` too, before its parameters.
    std::size_t first = open;
    while (first > 0 && !is_one_of(words[first - 1], {";", "{", "}", "(", "struct", "union", "class"}))
      --first;
    if (first == 0 || !is_one_of(words[first - 1], {"struct", "union", "class"}) || words[open - 1] == ")")
      return;
    if (words[first].is_name) subjects_.emplace(words[first].text, Subject{.holds_it = true});
    if (first > 1 && words[first - 2] == "typedef") add_declared_names(words, open, {.holds_it = true});
    // An anonymous record is initialised where it is defined, or as part of the one around it.
    anonymous_holders_.insert(&words[first - 1]);
    add_holder(words, open);
  }

  /// Follows one declaration, or a cast, from the type's name.
  [[nodiscard]] bool initialises_by_position(source::Words words, std::size_t name, Subject subject,
                                             bool cxx) const {
    const std::size_t arrays = subject.arrays;
    bool left_bracket = false;
    for (std::size_t index = name + 1; index < words.size(); index = step_over(words, index)) {
      const source::Word& word = words[index];
      const source::Word& before = words[index - 1];
      if (is_one_of(word, {";", "}", "]", "@"}) || (left_bracket && word != "{")) break;
      left_bracket = word == ")";
      if (word == ",") subject.arrays = arrays;
      if (word == "[") ++subject.arrays;
      if (word == ">" || word == ">>") subject.holds_it = true;
      const auto macro = before == "=" ? list_macros_.find(word.text) : list_macros_.end();
      if (macro != list_macros_.end() && is_positional(macro->second, 0, subject, cxx)) return true;
      if (word != "{") continue;
      const source::Words inside = words.subspan(index, step_over(words, index) - index);
      const bool is_block = std::ranges::count(inside, ";", &source::Word::text) != 0 && before != "=";
      // A function's body ends the declaration; a record's is followed by its variables.
      if (is_block && before == ")") break;
      if (!is_block && is_positional(words, index, subject, cxx)) return true;
      if (before == ")") break;
    }
    return false;
  }

  /// In C++, a brace list takes its type from where it stands.
  static bool is_untyped_list(source::Words words, std::size_t index) {
    if (words[index] != "{" || index < 3) return false;
    const source::Word& before = words[index - 1];
    if (before == "=") {
      const bool declares = words[index - 2] == "]" ? words[index - 3] == "["
                                                    : words[index - 3].is_name || words[index - 3] == ">";
      if (declares) return false;
    } else if (before == ",") {
      const std::size_t open = enclosing_bracket(words, index);
      if (open == SIZE_MAX || words[open] != "(") return false;
    } else if (!is_one_of(before, {"(", "return", "co_return", "co_yield"})) {
      return false;
    }
    const source::Words inside = words.subspan(index, step_over(words, index) - index);
    return std::ranges::count(inside, ";", &source::Word::text) == 0 && is_positional(words, index, {}, true);
  }

  [[nodiscard]] std::string_view use_at(source::Words words, std::size_t index, bool cxx) const {
    const bool named = names_it_by_value(words, index);
    if (named || anonymous_holders_.contains(&words[index])) {
      const Subject subject = named ? subjects_.at(words[index].text) : Subject{.holds_it = true};
      if (initialises_by_position(words, index, subject, cxx)) return "the initialiser";
      // C++20 initialises an aggregate from parentheses too.
      const std::size_t open = words[index + 1].is_name || words[index + 1] == ">" ? index + 2 : index + 1;
      const bool has_arguments = cxx && named && open + 1 < words.size() && words[open] == "(" &&
                                 elements_of(words, open).size() > 1;
      if (has_arguments && !looks_like_parameter(elements_of(words, open).front())) return "the initialiser";
    }
    if (!cxx || index == 0) return {};
    if (words[index].text.starts_with("emplace") && words[index + 1] == "(" &&
        elements_of(words, index + 1).size() > 1)
      return "the call";
    if (words[index] == "[" && (words[index - 1] == "auto" || (index > 1 && words[index - 2] == "auto" &&
                                                               words[index - 1].text.starts_with('&'))))
      return "the structured binding";
    return is_untyped_list(words, index) ? "the brace list" : "";
  }

  const std::vector<const File*>& files_;
  std::map<std::string_view, Subject> subjects_;
  std::map<std::string_view, source::Words> list_macros_;
  std::set<const source::Word*> anonymous_holders_;
};

}  // namespace

std::optional<std::string> find_positional_use(std::string_view name, const std::vector<const File*>& files) {
  return UseFinder(name, files).find();
}

}  // namespace ivarfit::fix
