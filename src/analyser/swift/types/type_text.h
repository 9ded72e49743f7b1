#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string_view>
#include <vector>

#include "swift/types/type_tree.h"

namespace ivarfit::swift {

/// Given a dotted name, and its generic arguments at every level.
using NameLookup = llvm::function_ref<TypeRef(std::string_view name, std::vector<TypeRef> arguments)>;

/// Reads one type that stands alone, as in an option or a table: `Box<[String: Int?]>`. Throws if it cannot.
TypeRef read_type_text(std::string_view text, TypePool& types, NameLookup lookup);

}  // namespace ivarfit::swift
