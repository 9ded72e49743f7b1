#include "fix/rewrite/reorder.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "fix/rewrite/field_list.h"
#include "fix/rewrite/mover.h"
#include "support/error.h"

namespace ivarfit::fix {
namespace {

/// Whether the fields of `int a, b;` stay, or move, side by side.
bool stays_whole(const FieldStatement& member, const Reordering& reordering) {
  const auto alike = [&](std::size_t field) {
    return reordering.moved[field] == reordering.moved[member.fields.front()];
  };
  return std::ranges::all_of(member.fields, alike) &&
         !std::ranges::search(reordering.order, member.fields).empty();
}

/// Makes `int a, b;` into `int a; int b;` wherever the two have to part. Returns whether there was any.
bool split_declarations(std::string& text, const FieldList& list, const Reordering& reordering,
                        std::vector<std::size_t>& offsets) {
  std::string result = text;
  for (const FieldStatement& member : llvm::reverse(list.members)) {
    if (member.fields.size() < 2 || stays_whole(member, reordering)) continue;
    if (member.specifiers.empty()) {
      throw Error("{} and {} share one declaration; give each its own",
                  reordering.fields[member.fields[0]].name, reordering.fields[member.fields[1]].name);
    }
    const bool own_line = starts_line(text, member.text.begin);
    for (const TextRange comma : llvm::reverse(member.commas)) {
      const llvm::StringRef comment = llvm::StringRef(slice_of(text, comma)).drop_front().rtrim();
      const std::string replacement = fmt::format(
          ";{}{}{} ", comment.str(),
          own_line || !comment.empty() ? new_line_like(text, member.text.begin) : " ", member.specifiers);
      result.replace(comma.begin, comma.end - comma.begin, replacement);
      for (std::size_t& offset : offsets) {
        if (offset > comma.begin) offset += replacement.size() - (comma.end - comma.begin);
      }
    }
  }
  return std::exchange(text, result) != result;
}

}  // namespace

Reordering reordering_of(const std::vector<const Field*>& list, const advice::Suggestion& suggestion) {
  Reordering reordering;
  for (const Field* field : list) {
    reordering.fields.push_back(*field);
    reordering.moved.push_back(std::ranges::any_of(suggestion.edits, [field](const advice::Edit& edit) {
      return llvm::is_contained(edit.fields, field);
    }));
  }
  for (const Field& field : suggestion.advised.fields) {
    const auto found = std::ranges::find_if(list, [&field](const Field* other) {
      return other->name == field.name && other->location == field.location;
    });
    if (found != list.end()) reordering.order.push_back(static_cast<std::size_t>(found - list.begin()));
  }
  return reordering;
}

advice::FieldGroups groups_in(const FieldList& list, const std::vector<const Field*>& fields) {
  advice::FieldGroups groups(list.headings.size());
  for (const FieldStatement& member : list.members) {
    if (member.heading == SIZE_MAX) continue;
    for (const std::size_t field : member.fields) groups[member.heading].push_back(fields[field]);
  }
  return groups;
}

std::string reorder_fields(std::string text, std::vector<std::size_t> offsets, const Type& owner,
                           const Reordering& reordering) {
  FieldList list = read_field_list(text, owner, reordering.fields, offsets);
  if (split_declarations(text, list, reordering, offsets))
    list = read_field_list(text, owner, reordering.fields, offsets);
  return move_members(text, list, reordering);
}

}  // namespace ivarfit::fix
