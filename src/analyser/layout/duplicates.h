#pragma once

#include <cstddef>

#include "model/model.h"

namespace ivarfit {

/// A hash of a type's name and compiled layout. Where it was read from plays no part.
std::size_t digest_of(const Type& type);

/// Leaves one of each type that several inputs hold: an object file and the library linked from it, a source
/// file and its binary, two saved reports. Types of one name that differ, or whose ancestors do, stay apart.
void merge_duplicates(Report& report);

}  // namespace ivarfit
