#pragma once

#include "model/model.h"

namespace ivarfit::diff {

/// For a class under one base of unknown size in both versions: whether its instance size is the same in
/// the two, whatever that base's size is. A second BOOL beside a first one, after a pointer, is such a
/// change.
bool is_same_size_under_any_base(const Type& old, const Report& before, const Type& fresh,
                                 const Report& after);

}  // namespace ivarfit::diff
