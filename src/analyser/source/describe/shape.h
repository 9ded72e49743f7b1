#pragma once

#include <clang/AST/Type.h>

#include "model/field.h"
#include "source/frontend/compiler.h"

namespace ivarfit::source {

Shape shape_of(clang::QualType type, const Parse& parse);

}  // namespace ivarfit::source
