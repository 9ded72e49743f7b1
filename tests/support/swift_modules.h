#pragma once

#include <utility>

#include "swift/types/type_tree.h"

namespace ivarfit::test {

/// Spelling drops a name's first part and sweetens Swift's own types. One more part in front stops both.
inline swift::TypeRef with_modules(swift::TypeRef type, swift::TypePool& types) {
  if (type == nullptr) return nullptr;
  swift::TypeNode copy = *type;
  if (copy.node == swift::Node::nominal) copy.name = "_." + copy.name.str();
  copy.inner = with_modules(copy.inner, types);
  for (swift::TypeRef& child : copy.children) child = with_modules(child, types);
  return types.intern(std::move(copy));
}

}  // namespace ivarfit::test
