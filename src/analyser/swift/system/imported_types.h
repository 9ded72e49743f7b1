#pragma once

#include <optional>
#include <string_view>

#include "swift/types/declaration.h"

namespace ivarfit::swift {

/// A C or Objective-C type of the SDK as Swift imports it. A class wins over a protocol of its name, unless
/// `kind` is `protocol`.
std::optional<Declaration> imported_declaration(std::string_view c_name, DeclKind kind, TypePool& types,
                                                Target target);

}  // namespace ivarfit::swift
