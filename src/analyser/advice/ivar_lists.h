#pragma once

#include "model/model.h"

// The lists in which a class declares its ivars: its @interface, each extension, and its @implementation.
namespace ivarfit::advice {

/// Whether two neighbouring fields stand in one pair of braces.
bool in_one_list(const Field& field, const Field& next);

/// Clang follows the last bit-field of an @interface or an extension with an unnamed `char : 0`.
bool takes_closing_spacer(const Field& last);

/// Whether `field`, one of `type`'s own, is such a spacer, which the author did not write.
bool is_closing_spacer(const Type& type, const Field& field);

/// Whether its ivars say in which list they stand. Those of a binary do not.
inline bool has_ivar_lists(const Type& type) {
  return type.kind == Kind::objc_class && type.is_from_source();
}

/// Clang sorts the ivars that it makes for properties by size, and puts them after all the declared ones.
inline bool is_sorted_by_clang(const Type& type, const Field& field) {
  return has_ivar_lists(type) && field.origin == Origin::synthesized;
}

}  // namespace ivarfit::advice
