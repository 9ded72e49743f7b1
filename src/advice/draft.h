#pragma once

#include <cstdint>
#include <optional>

#include "advice/family.h"
#include "advice/suggestion.h"

// One recipe, applied to one type.
namespace ivarfit::advice {

struct Recipe {
  enum class Freedom : std::uint8_t {
    none,
    /// Within each ivar list, or within the record.
    own_list,
    /// Ivars may change lists, and properties may have theirs declared.
    any_list,
  };

  Freedom freedom = Freedom::own_list;
  bool narrow = false;
  bool pack = false;
  bool close_slide = false;
  /// Leave the first ivars alone: those that a subclass's compiler may see.
  bool keep_visible = false;
};

/// Whether the compiler's placement of `type` can be replayed, so that another order of it can be too.
bool can_be_reordered(const Type& type, Target target);

/// Absent unless the recipe applies to the type and brings its unaligned size down to `worthwhile`.
std::optional<Suggestion> follow_recipe(const Type& type, const Recipe& recipe, std::uint64_t worthwhile,
                                        const Family& family);

/// Whether two neighbouring fields stand in one pair of braces.
bool in_one_list(const Field& field, const Field& next);

}  // namespace ivarfit::advice
