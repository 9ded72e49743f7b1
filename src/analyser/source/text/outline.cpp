#include "source/text/outline.h"

#include <fmt/core.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace ivarfit::source {
namespace {

/// Follows the #ifs that are open.
class OpenConditions {
 public:
  void read(Words line, Words following) {
    const std::string_view directive = word_at(line, 1);
    const bool is_guard = directive == "ifndef" && word_at(following, 1) == "define" &&
                          word_at(following, 2) == word_at(line, 2);
    const bool on_objc = directive == "ifdef" && word_at(line, 2) == "__OBJC__";
    if (directive.starts_with("if")) may_fail_.push_back(!is_guard && !on_objc);
    if (may_fail_.empty()) return;
    if (directive.starts_with("el")) may_fail_.back() = true;
    if (directive == "endif") may_fail_.pop_back();
  }

  [[nodiscard]] bool any_may_fail() const { return llvm::is_contained(may_fail_, true); }

 private:
  llvm::SmallVector<bool> may_fail_;
};

void read_directive(Words line, bool is_conditional, Outline& outline) {
  if (line.size() < 3) return;
  if (line[1] == "define") {
    outline.macros.push_back(line[2].text);
    outline.aliases.push_back(line[2].text);
  }
  if (line[1] != "import" && line[1] != "include") return;
  const std::string_view operand = text_of(line.subspan(2));
  const bool quoted = operand.starts_with('"');
  const std::size_t end = operand.find(quoted ? '"' : '>', 1);
  if ((quoted || operand.starts_with('<')) && end != std::string_view::npos) {
    outline.includes.push_back(
        {std::string(operand.substr(1, end - 1)), quoted, is_conditional, text_of(line)});
  }
}

/// `words` start after an `@`.
void read_container_head(Words words, Outline& outline) {
  const bool is_interface = word_at(words, 0) == "interface";
  if ((!is_interface && word_at(words, 0) != "implementation") || words.size() < 2 || !words[1].is_name)
    return;
  std::size_t next = 2;
  if (word_at(words, next) == "<")
    next = static_cast<std::size_t>(std::ranges::find(words, ">", &Word::text) - words.begin()) + 1;
  if (word_at(words, next) != "(") {
    (is_interface ? outline.interfaces : outline.implementations).push_back(words[1].text);
  } else if (word_at(words, next + 1) == ")") {
    outline.extensions.push_back(words[1].text);
  }
}

/// The name that `words` start to give a meaning in a way that leaves no mark on the types that use it.
std::string_view alias_in(Words words) {
  const std::string_view third = word_at(words, 2);
  if (words[0] == "compatibility_alias" || (words[0] == "namespace" && third == "=") ||
      ((words[0] == "struct" || words[0] == "class") && third == "<"))
    return word_at(words, 1);
  if (words[0] != "using" || word_at(words, 1) == "namespace") return {};
  std::size_t last = 1;
  while (word_at(words, last + 1) == "::") last += 2;
  return word_at(words, last);
}

bool starts_cxx(Words words) {
  const std::string_view second = word_at(words, 1);
  const std::string_view third = word_at(words, 2);
  if (words[0] == "template") return second == "<";
  if (words[0] == "namespace") return second == "{" || third == "{" || third == "::";
  if (words[0] == "using") return second == "namespace" || third == "=";
  if (words[0] == "class")
    return words.size() > 2 && words[1].is_name && (third == "{" || third == ":" || third == "final");
  if (words[0] == "struct") return third == ":";
  if (words[0] == "public" || words[0] == "private") return second == ":" && words[0].starts_line;
  if (words[0] == "virtual" || words[0] == "constexpr") return words.size() > 1 && words[1].is_name;
  return words[0] == "std" && second == "::";
}

/// Finds records, and whether the braces around them are a function's.
class RecordFinder {
 public:
  void read(Words words, std::size_t index, Outline& outline) {
    const Word& word = words[index];
    if (word == "{") {
      if (function_depth_ > 0 || (index > 0 && words[index - 1] == ")")) ++function_depth_;
    } else if (word == "}") {
      function_depth_ -= function_depth_ > 0 ? 1 : 0;
    } else if (word == "struct" || word == "union" || word == "class") {
      outline.has_records = true;
      const bool defines = word_at(words, index + 1) == "{" || word_at(words, index + 2) == "{";
      outline.has_local_records = outline.has_local_records || (defines && function_depth_ > 0);
    }
  }

 private:
  unsigned function_depth_ = 0;
};

}  // namespace

bool Include::is_made_from_swift() const {
  return llvm::StringRef(name).ends_with_insensitive("-swift.h") || name.ends_with("_Swift.h");
}

bool Outline::mentions(std::string_view name) const { return std::ranges::binary_search(names, name); }

Outline outline_of(std::string_view text) {
  const std::vector<Word> all = split_words(text);
  const Words words = all;
  Outline outline;
  RecordFinder records;
  OpenConditions conditions;
  llvm::DenseSet<llvm::StringRef> names;
  std::size_t directive_end = 0;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const Word& word = words[index];
    if (word.is_name && names.insert(word.text).second) outline.names.push_back(word.text);
    if (word == "#" && word.starts_line) {
      directive_end = index + 1;
      while (directive_end < words.size() && !words[directive_end].starts_line) ++directive_end;
      const Words line = words.subspan(index, directive_end - index);
      conditions.read(line, words.subspan(directive_end));
      read_directive(line, conditions.any_may_fail(), outline);
    }
    if (index < directive_end) continue;
    if (word == "@") read_container_head(words.subspan(index + 1), outline);
    if (const std::string_view alias = alias_in(words.subspan(index)); !alias.empty())
      outline.aliases.push_back(alias);
    if (index > 0 && words[index - 1] == "@") continue;
    records.read(words, index, outline);
    outline.has_cxx = outline.has_cxx || (word.is_name && starts_cxx(words.subspan(index)));
  }
  std::ranges::sort(outline.names);
  return outline;
}

void replace_module_imports(std::string& text) {
  if (text.find("@import") == std::string::npos) return;
  const std::vector<Word> all = split_words(text);
  const Words words = all;
  std::string replaced;
  const char* copied = text.data();
  for (std::size_t index = 0; index + 3 < words.size(); ++index) {
    if (words[index] != "@" || words[index + 1] != "import" || !words[index + 2].is_name) continue;
    std::size_t last = index + 3;
    while (word_at(words, last) == ".") last += 2;
    if (word_at(words, last) != ";") continue;
    replaced.append(copied, words[index].text.data());
    copied = words[last].text.data() + 1;
    // A directive needs a line to itself, and lines must keep their numbers.
    if (words[index].starts_line && (last + 1 == words.size() || words[last + 1].starts_line)) {
      replaced += fmt::format("#import <{0}/{0}.h>", words[index + 2].text);
    }
  }
  text = replaced.append(copied, std::as_const(text).data() + text.size());
}

}  // namespace ivarfit::source
