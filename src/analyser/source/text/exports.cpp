#include "source/text/exports.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <utility>

#include "source/text/words.h"

namespace ivarfit::source {
namespace {

std::vector<Word> words_outside_directives(std::string_view text) {
  std::vector<Word> kept;
  bool in_directive = false;
  for (const Word& word : split_words(text)) {
    if (word.starts_line) in_directive = word == "#";
    if (!in_directive) kept.push_back(word);
  }
  return kept;
}

/// What follows the bracket that closes the first word.
Words after_group(Words words, std::string_view open, std::string_view close) {
  int depth = 0;
  for (std::size_t index = 0; index < words.size(); ++index) {
    depth += static_cast<int>(words[index] == open) - static_cast<int>(words[index] == close);
    if (words[index] == ">>" && close == ">") depth -= 2;
    if (depth <= 0) return words.subspan(index + 1);
  }
  return {};
}

bool starts_with_words(Words words, std::initializer_list<std::string_view> start) {
  return words.size() >= start.size() &&
         std::ranges::equal(words.first(start.size()), start, {}, &Word::text);
}

bool is_call_of(Words words, std::string_view name_end) {
  return words.size() > 2 && words[0].text.ends_with(name_end) && words[1] == "(";
}

/// The arguments of the macro that `words` start with.
Words macro_arguments(Words words) {
  const std::size_t length = words.size() - after_group(words.subspan(1), "(", ")").size();
  return words.subspan(2, std::max<std::size_t>(length, 3) - 3);
}

std::string joined_names(Words words) {
  std::string text;
  for (const Word& word : words) {
    if (word.is_name) text += (text.empty() ? "" : " ") + std::string(word.text);
  }
  return text;
}

/// Takes in one `typedef`, `struct` or `enum` declaration, word by word.
class CDeclarationReader {
 public:
  /// Returns what follows its semicolon.
  Words read(Words words, std::vector<CExport>& into) {
    while (!words.empty() && words[0] != ";" && words[0] != "@") words = step(words);
    finish(into);
    return words;
  }

 private:
  Words step(Words words) {
    const Word& word = words[0];
    if (word == "{") {
      close_body();
      return after_group(words, "{", "}");
    }
    if (word == "<") return after_group(words, "<", ">");
    if (word == "(") return read_function_declarator(words);
    const bool is_call = words.size() > 2 && words[1] == "(" && !is_one_of(words[2], {"^", "*"});
    if (word.is_name && is_call && (!tagged_.name.empty() || looks_like_macro(word.text)))
      return read_macro(words);
    if (word == "typedef") is_typedef_ = true;
    if (is_one_of(word, {"struct", "union", "enum"})) keyword_ = word.text;
    if (word == ":") colon_ = names_.size();
    if (word == "*") ++stars_;
    if (is_one_of(word, {"[", "::", ",", "="})) is_unreadable_ = true;
    if (word.text.ends_with("_ENUM") && !names_.empty()) {
      alias_.is_distinct = true;
    } else if (word.is_name && !is_qualifier(word)) {
      names_.push_back(word);
    }
    return words.subspan(1);
  }

  static bool is_qualifier(const Word& word) {
    return word.text.starts_with("NS_") || word.text.starts_with("CF_") ||
           is_one_of(word, {"typedef", "struct", "union", "enum", "const", "volatile", "_Nullable",
                            "_Nonnull", "__nullable", "__nonnull", "__kindof", "__strong"});
  }

  Words read_macro(Words words) {
    const Words arguments = macro_arguments(words);
    const auto comma = std::ranges::find(arguments, std::string_view(","), &Word::text);
    const bool declares_enum = is_call_of(words, "_ENUM") || is_call_of(words, "_OPTIONS");
    if (is_call_of(words, "SWIFT_NAME")) alias_.swift_name = text_of(arguments);
    if (declares_enum && arguments.end() - comma == 2 && tagged_.name.empty()) {
      tagged_ = {.kind = is_call_of(words, "ERROR_ENUM") ? CExport::Kind::error : CExport::Kind::value,
                 .name = std::string(arguments.back().text),
                 .type = joined_names({arguments.begin(), comma}),
                 .is_distinct = true,
                 .is_swift_enum = is_call_of(words, "_ENUM")};
    }
    if (keyword_ == "enum" && text_of(arguments).find("packed") != std::string_view::npos)
      is_unreadable_ = true;
    return after_group(words.subspan(1), "(", ")");
  }

  /// `(^Name)` or `(*Name)`.
  Words read_function_declarator(Words words) {
    const Words rest = after_group(words, "(", ")");
    const Words inside = words.first(words.size() - rest.size());
    if (alias_.name.empty() && inside.size() > 3 && is_one_of(inside[1], {"^", "*"})) {
      alias_.kind = inside[1] == "^" ? CExport::Kind::block : CExport::Kind::function_pointer;
      alias_.name = inside[inside.size() - 2].text;
    } else if (alias_.name.empty()) {
      is_unreadable_ = true;
    }
    return rest;
  }

  /// At a brace, the names so far are a tag, and for an enum its type.
  void close_body() {
    has_body_ = true;
    const Words names(names_);
    const Words tag = names.first(std::min(colon_, names.size()));
    if (!keyword_.empty() && !tag.empty()) tagged_.name = tag.back().text;
    if (keyword_ == "enum") {
      tagged_.kind = CExport::Kind::value;
      tagged_.type = tag.size() < names.size() ? joined_names(names.subspan(tag.size())) : "unsigned int";
      tagged_.is_distinct = true;
    } else if (!keyword_.empty()) {
      tagged_.kind = CExport::Kind::record;
    }
    names_.clear();
  }

  void finish(std::vector<CExport>& into) {
    // An attribute may follow the name.
    const std::size_t fewest = has_body_ ? 1 : 2;
    while (names_.size() > fewest && looks_like_macro(names_.back().text)) names_.pop_back();
    if (is_typedef_ && alias_.name.empty() && names_.size() >= fewest) {
      alias_.kind = stars_ > 0 ? CExport::Kind::pointer : CExport::Kind::value;
      alias_.name = names_.back().text;
      alias_.type = has_body_ ? tagged_.name : joined_names(Words(names_).first(names_.size() - 1));
      if (stars_ > 1) alias_.type = "void";
    }
    if (has_body_ && tagged_.name.empty() && stars_ == 0) tagged_.name = alias_.name;
    if (is_unreadable_ && tagged_.kind != CExport::Kind::record) return;
    const bool has_alias =
        !alias_.name.empty() && alias_.name != tagged_.name && alias_.name != alias_.type && !is_unreadable_;
    if (!has_alias) tagged_.swift_name = alias_.swift_name;
    if (!tagged_.name.empty() && tagged_.kind != CExport::Kind::class_type)
      into.push_back(std::move(tagged_));
    if (has_alias) into.push_back(std::move(alias_));
  }

  /// What has the body, and what the typedef names.
  CExport tagged_;
  CExport alias_;
  std::vector<Word> names_;
  std::string_view keyword_;
  std::size_t colon_ = SIZE_MAX;
  unsigned stars_ = 0;
  bool is_typedef_ = false;
  bool has_body_ = false;
  bool is_unreadable_ = false;
};

class HeaderScanner {
 public:
  std::vector<CExport> scan(Words words) {
    while (!words.empty()) words = step(words);
    return std::move(found_);
  }

 private:
  Words step(Words words) {
    if (is_call_of(words, "SWIFT_NAME")) swift_name_ = text_of(macro_arguments(words));
    if (words[0] == ";") swift_name_ = {};
    if (starts_with_words(words, {"extern", "\"C\"", "{"})) return words.subspan(3);
    if (words[0] == "{") return after_group(words, "{", "}");
    if (words[0] == "@" && words.size() > 3) read_objc(words.subspan(1));
    if (starts_with_words(words, {"+", "("})) read_class_method(words.subspan(1));
    const bool declares_type = is_one_of(words[0], {"typedef", "NS_ENUM", "NS_OPTIONS", "NS_ERROR_ENUM"}) ||
                               (is_one_of(words[0], {"struct", "union", "enum"}) && words.size() > 2 &&
                                is_one_of(words[2], {"{", ":"}));
    return declares_type ? CDeclarationReader().read(words, found_) : words.subspan(1);
  }

  /// After the @.
  void read_objc(Words words) {
    if (words[0] == "property" && words[1] == "(") return read_property(words);
    const bool is_class = words[0] == "interface";
    if (is_class) class_ = words[1].text;
    const bool defines =
        is_class ? words[2] != "(" : words[0] == "protocol" && !is_one_of(words[2], {";", ","});
    if (!defines || !words[1].is_name) return;
    found_.push_back({.kind = is_class ? CExport::Kind::class_type : CExport::Kind::protocol,
                      .name = std::string(words[1].text),
                      .swift_name = std::string(std::exchange(swift_name_, {}))});
  }

  void read_property(Words words) {
    const Words rest = after_group(words.subspan(1), "(", ")");
    if (!llvm::is_contained(macro_arguments(words), "class") || !starts_with_words(rest, {class_, "*"}))
      return;
    const auto name =
        std::ranges::find_if(rest.subspan(2), [](const Word& word) { return !word.text.starts_with('_'); });
    if (name != rest.end()) add_factory(name->text);
  }

  void read_class_method(Words words) {
    const Words rest = after_group(words, "(", ")");
    const Words result = words.first(words.size() - rest.size());
    const bool gives_instance =
        llvm::is_contained(result, "instancetype") || llvm::is_contained(result, class_);
    if (gives_instance && !llvm::is_contained(result, "<") && !rest.empty()) add_factory(rest[0].text);
  }

  void add_factory(std::string_view name) {
    found_.push_back(
        {.kind = CExport::Kind::factory, .name = std::string(name), .type = std::string(class_)});
  }

  std::vector<CExport> found_;
  std::string_view swift_name_;
  std::string_view class_;
};

}  // namespace

std::vector<CExport> exports_of(const std::string& text, const std::string& path) {
  std::vector<CExport> exports = HeaderScanner().scan(words_outside_directives(text));
  for (CExport& exported : exports) exported.file = path;
  return exports;
}

}  // namespace ivarfit::source
