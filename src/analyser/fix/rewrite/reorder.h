#pragma once

#include <string>
#include <vector>

#include "advice/suggestion.h"
#include "fix/rewrite/field_list.h"

namespace ivarfit::fix {

/// A new order for the fields in one pair of braces.
struct Reordering {
  /// As the text has them.
  std::vector<Field> fields;
  /// Indexes into `fields`.
  std::vector<std::size_t> order;
  /// By index into `fields`. The others stay where they are.
  std::vector<bool> moved;
};

/// What a suggestion does to `list`, which is some of its type's fields.
Reordering reordering_of(const std::vector<const Field*>& list, const advice::Suggestion& suggestion);

/// Those of `fields`, which `list` declares, that stand under each of its headings.
advice::FieldGroups groups_in(const FieldList& list, const std::vector<const Field*>& fields);

/// Returns `text` with the declarations moved, each with its comments and its visibility. `offsets` are
/// those of the fields' names. Throws, with the reason, if that cannot be done safely.
std::string reorder_fields(std::string text, std::vector<std::size_t> offsets, const Type& owner,
                           const Reordering& reordering);

}  // namespace ivarfit::fix
