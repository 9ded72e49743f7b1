#pragma once

#include <cstdint>
#include <vector>

#include "advice/family.h"
#include "advice/suggestion.h"

// What an author may be asked to do to a type.
namespace ivarfit::advice {

struct Recipe {
  enum class Freedom : std::uint8_t {
    none,
    /// Within each ivar list, or within the record.
    own_list,
    /// The same, and properties may have their ivars declared in @implementation.
    declare,
    /// Ivars may also change lists.
    any_list,
  };

  Freedom freedom = Freedom::own_list;
  bool narrow = false;
  bool pack = false;
  bool close_slide = false;
  /// For Swift: see Edit::Action. `halve` is how many numbers, counted from the last.
  bool unwrap = false;
  std::size_t halve = 0;
  /// Leave the first ivars alone: those that a subclass's compiler may see.
  bool keep_visible = false;
  /// If given, each of these stays together, and objects keep their order.
  const FieldGroups* groups = nullptr;
};

bool is_packable(const Field& field);
bool is_narrowable(const Field& field);
/// An optional number, such as `Int?`, whose one byte of tag costs as much padding as its alignment.
bool is_unwrappable(const Field& field);
bool is_halvable(const Field& field);

/// The fields that the recipe halves.
std::vector<const Field*> halved_fields(const Type& type, const Recipe& recipe);

/// Whether the recipe has anything to work on, and the fields would fit `worthwhile` with no padding at all.
bool has_a_chance(const Type& type, const Recipe& recipe, std::uint64_t worthwhile, const Family& family);

}  // namespace ivarfit::advice
