#pragma once

#include <cstddef>
#include <string_view>

#include "fix/rewrite/field_list.h"

// Which comments belong to a declaration. Each `gap` lies between two tokens, so it holds nothing else.
namespace ivarfit::fix {

/// The end of the comments that trail the declaration before `gap`: those on its line, and any that continue
/// them below.
std::size_t end_of_trailing_comments(std::string_view text, TextRange gap);

/// The start of the comments that lead the declaration after `gap`: those above it, up to a blank line.
std::size_t start_of_leading_comments(std::string_view text, TextRange gap);

/// Finds the comments that stand above several members, and takes them out of the first one's text. `start`
/// is just after the list's opening brace.
void find_headings(std::string_view text, std::size_t start, FieldList& list);

bool has_blank_line(std::string_view text, TextRange range);

}  // namespace ivarfit::fix
