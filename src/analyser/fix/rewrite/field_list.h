#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"

// The text between a pair of braces, taken apart into what may move and what stays.
namespace ivarfit::fix {

/// Offsets into a file's text.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// One declaration, up to its semicolon.
struct FieldStatement {
  /// With its own comments, above it and after it.
  TextRange text;
  /// Where it starts without them.
  std::size_t code = 0;
  /// The fields that it declares, as indexes into those that were asked for. A method declares none.
  std::vector<std::size_t> fields;
  /// As it is written: "@private" or "public:".
  std::string visibility;
  /// The label that gives it that visibility, as an index into FieldList::labels, or SIZE_MAX.
  std::size_t label = SIZE_MAX;
  /// The comment that it shares with its neighbours, as an index into FieldList::headings, or SIZE_MAX.
  std::size_t heading = SIZE_MAX;
  /// It has a comment above it, its own or a shared one, and blank lines set the two apart from the rest.
  bool is_set_apart = false;
  /// For `int a, b;`: the text before the first declarator, empty if that is too intricate to repeat, and
  /// each comma with the space after it.
  std::string_view specifiers;
  std::vector<TextRange> commas;
};

struct FieldList {
  std::vector<FieldStatement> members;
  std::vector<TextRange> labels;
  /// Each runs up to the first member below it.
  std::vector<TextRange> headings;
};

/// Finds the list that declares `fields`, whose names are at `offsets`. `text` ends in a NUL.
/// Throws, with the reason, if moving its declarations could do more than reorder the fields.
FieldList read_field_list(std::string_view text, const Type& owner, std::span<const Field> fields,
                          std::span<const std::size_t> offsets);

/// Whether there is only white space between `offset` and the start, or the end, of its line.
bool starts_line(std::string_view text, std::size_t offset);
bool ends_line(std::string_view text, std::size_t offset);

}  // namespace ivarfit::fix
