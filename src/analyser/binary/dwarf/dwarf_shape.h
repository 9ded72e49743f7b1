#pragma once

#include "binary/dwarf/dwarf_names.h"
#include "model/field.h"

namespace ivarfit::binary {

Shape shape_of(Die type, unsigned depth = 0);

}  // namespace ivarfit::binary
