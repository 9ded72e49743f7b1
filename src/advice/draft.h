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
    /// The same, and properties may have their ivars declared in @implementation.
    declare,
    /// Ivars may also change lists.
    any_list,
  };

  Freedom freedom = Freedom::own_list;
  bool narrow = false;
  bool pack = false;
  bool close_slide = false;
  /// Leave the first ivars alone: those that a subclass's compiler may see.
  bool keep_visible = false;
};

/// Absent unless the recipe applies to the type and brings its unaligned size down to `worthwhile`.
std::optional<Suggestion> follow_recipe(const Type& type, const Recipe& recipe, std::uint64_t worthwhile,
                                        const Family& family);

}  // namespace ivarfit::advice
