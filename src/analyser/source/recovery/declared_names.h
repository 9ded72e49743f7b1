#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "source/frontend/compiler.h"
#include "source/sdk/prelude.h"

namespace ivarfit::source {

/// The names that one parse did see declared, which must not be guessed.
struct DeclaredNames {
  /// Types, templates and constants, without their scopes.
  std::set<std::string_view> entities;
  /// Those of them that `using` declares.
  std::set<std::string_view> aliases;
  /// Fully qualified.
  NameSet namespaces;
  /// From `namespace a = b::c;`.
  std::map<std::string_view, std::string> namespace_aliases;
};

/// Without those that were guessed.
DeclaredNames declared_names(const Parse& parse);

}  // namespace ivarfit::source
