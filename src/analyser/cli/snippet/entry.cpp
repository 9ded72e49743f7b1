#include "cli/snippet/entry.h"

#include <algorithm>

namespace ivarfit::cli::snippet {
namespace {

bool has_constant_value(const Piece& variable) {
  const auto equals = std::ranges::find(variable.words, "=", &source::Word::text);
  return std::none_of(equals, variable.words.end(), [](const source::Word& word) {
    return word.is_name ? !source::is_one_of(word, {"nil", "NULL", "YES", "NO", "true", "false"})
                        : word == "[";
  });
}

bool takes_and_returns_nothing(const Piece& piece) {
  std::string head;
  for (const source::Word& word : piece.words) {
    if (word == "{") break;
    if (!source::is_one_of(word, {"static", "inline"})) head += word.text;
  }
  const std::string& name = piece.name;
  return head == "-(void)" + name || head == "void" + name + "()" || head == "void" + name + "(void)";
}

}  // namespace

bool runs_in_order(const Piece& piece, const File& file) {
  if (piece.role != Role::variable) return piece.role == Role::statement;
  return !has_constant_value(piece) || std::ranges::none_of(file.pieces, [&](const Piece& other) {
    const bool holds_code = other.role == Role::function || other.role == Role::implementation ||
                            other.role == Role::method || other.role == Role::declaration;
    return holds_code && other.words.data() > piece.words.data() && other.mentions(piece.name);
  });
}

bool statements_use_self(const File& file) {
  for (const Piece& piece : file.pieces) {
    if (piece.role != Role::statement && piece.role != Role::variable) continue;
    for (std::size_t index = 0; index < piece.words.size(); ++index) {
      // In `[thing self]` and `thing.self` it is a selector.
      const bool follows_receiver =
          index != 0 && (piece.words[index - 1].is_name || piece.words[index - 1] == ".");
      if (source::is_one_of(piece.words[index], {"self", "super"}) && !follows_receiver) return true;
    }
  }
  return false;
}

std::vector<std::string> uncalled(Role role, const File& file, const Program& program) {
  std::vector<std::string> names;
  for (const Piece& piece : file.pieces) {
    if (piece.role != role || !takes_and_returns_nothing(piece)) continue;
    // The system would send these.
    if (source::is_among(piece.name, "dealloc loadView view* didReceiveMemoryWarning")) continue;
    const auto calls_it = [&](const Piece& other) {
      return &other != &piece && other.role != Role::declaration && other.mentions(piece.name);
    };
    if (!program.any_file([&](const File& each) { return std::ranges::any_of(each.pieces, calls_it); })) {
      names.push_back(piece.name);
    }
  }
  return names;
}

std::string class_implementing(const Program& program, std::initializer_list<std::string_view> words) {
  for (const File& file : program.sources()) {
    for (const Piece& piece : file.pieces) {
      const auto is_mentioned = [&](std::string_view word) { return piece.mentions(word); };
      if (piece.role == Role::implementation && std::ranges::any_of(words, is_mentioned)) return piece.name;
    }
  }
  return "";
}

}  // namespace ivarfit::cli::snippet
