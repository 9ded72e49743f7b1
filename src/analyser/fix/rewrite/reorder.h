#pragma once

#include <string>
#include <vector>

#include "model/model.h"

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

/// Returns `text` with the declarations moved, each with its comments and its visibility. `offsets` are
/// those of the fields' names. Throws, with the reason, if that cannot be done safely.
std::string reorder_fields(std::string text, std::vector<std::size_t> offsets, const Type& owner,
                           const Reordering& reordering);

}  // namespace ivarfit::fix
