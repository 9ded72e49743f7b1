#pragma once

#include <llvm/Support/JSON.h>

#include "counts/census.h"

namespace ivarfit::report {

/// The keys that counts add to a type.
void put_counts(llvm::json::OStream& json, const Type& type, const counts::Census& census);

/// The key "heap": its size, the part that the report's types explain, and the rest.
void put_heap(llvm::json::OStream& json, const counts::Census& census);

}  // namespace ivarfit::report
