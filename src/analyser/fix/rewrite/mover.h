#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <string_view>

#include "fix/rewrite/field_list.h"
#include "fix/rewrite/reorder.h"

namespace ivarfit::fix {

/// Returns `text` with whole members moved. The order must keep those under one heading side by side.
std::string move_members(std::string_view text, const FieldList& list, const Reordering& reordering);

/// A line break as this file writes it, and the indentation of the line that holds `offset`.
std::string new_line_like(llvm::StringRef text, std::size_t offset);

inline std::string_view slice_of(std::string_view text, TextRange range) {
  return text.substr(range.begin, range.end - range.begin);
}

}  // namespace ivarfit::fix
