#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// Source text as tokens, without preprocessing and without comments.
namespace ivarfit::source {

struct Word {
  /// A part of the text that was split.
  std::string_view text;
  bool is_name = false;
  bool starts_line = false;

  bool operator==(std::string_view other) const { return text == other; }
};

using Words = std::span<const Word>;

/// `text` must be followed, at once or later, by a NUL, as Clang's buffers and std::string are.
std::vector<Word> split_words(std::string_view text);

/// The words of the logical line that `text` starts with.
std::vector<Word> split_first_line(std::string_view text);

/// Empty past the end.
inline std::string_view word_at(Words words, std::size_t index) {
  return index < words.size() ? words[index].text : "";
}

/// The text from the first word to the last.
std::string_view text_of(Words words);

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices);
inline bool is_one_of(const Word& word, std::initializer_list<std::string_view> choices) {
  return is_one_of(word.text, choices);
}

/// Whether `test` holds for any word of a list that white space separates.
bool any_word_of(llvm::StringRef list, llvm::function_ref<bool(llvm::StringRef)> test);

/// Whether such a list has `name`. A word that ends in `*` stands for all names with that start.
bool is_among(llvm::StringRef name, llvm::StringRef list);

inline bool sounds_like_packing(llvm::StringRef name) {
  return name.contains_insensitive("pack") || name.contains_insensitive("align");
}

/// Spelled as macros usually are: ALL_CAPS or __reserved.
bool looks_like_macro(std::string_view name);

}  // namespace ivarfit::source
