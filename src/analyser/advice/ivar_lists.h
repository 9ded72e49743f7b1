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

/// A binary does not say in which list an ivar stands, and nobody can edit it.
inline bool comes_from_binary(const Type& type) {
  return type.is_class() ? !type.compiled.visible_base : !type.image.empty();
}

}  // namespace ivarfit::advice
