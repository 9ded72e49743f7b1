#pragma once

#include <cstdint>
#include <vector>

#include "advice/family.h"
#include "advice/order/order.h"
#include "advice/recipes/recipe.h"
#include "advice/suggestion.h"

// The steps by which follow.cpp applies a recipe.
namespace ivarfit::advice {

/// A type's fields once a recipe has narrowed and packed them, still in their present order.
struct Draft {
  /// Ivar lists are numbered in layout order. This one comes last, and is where a property's ivar would be
  /// declared.
  static constexpr std::size_t implementation_list = SIZE_MAX;

  /// What a field of the draft is today.
  struct History {
    /// Null for the struct of bits that replaces the booleans.
    const Field* original = nullptr;
    std::size_t list = 0;
    /// The author has to write its declaration in any case, so it can go anywhere at no further cost.
    bool is_new = false;
  };

  const Type& type;
  const Recipe& recipe;
  const Family& family;
  std::vector<Field> fields;
  /// One for each of `fields`.
  std::vector<History> histories;
  /// How many of the first fields stay as they are.
  std::size_t pinned = 0;

  [[nodiscard]] Target target() const { return family.report().target; }
};

Draft draft_of(const Type& type, const Recipe& recipe, const Family& family);

/// Where the compiler puts the first of the type's own fields, before any padding.
std::uint64_t compiler_start(const Draft& draft);

/// For the fields after the pinned ones. It refers to the draft's fields.
Constraints constraints_of(const Draft& draft);

/// Gives the suggestion its fields in the new order, and the edits that put them there.
void arrange(const Draft& draft, const Order& order, Suggestion& suggestion);

}  // namespace ivarfit::advice
