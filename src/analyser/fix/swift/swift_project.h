#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fix/safety/neighbourhood.h"
#include "model/model.h"
#include "swift/syntax/tree.h"

namespace ivarfit::fix {

/// What the Swift files of the project say about a type. Function bodies are not parsed, so it goes by names,
/// and a namesake counts against a type too.
class SwiftProject {
 public:
  SwiftProject(const Neighbourhood& neighbourhood, Target target)
      : neighbourhood_(neighbourhood), target_(target) {}

  /// Why code elsewhere may see the order of the type's stored properties, if it may.
  std::optional<std::string> reason_to_decline(const swift::syntax::TypeDeclaration& type);

 private:
  /// What the declarations and extensions of this name inherit from or conform to, directly. Absent if the
  /// project declares no such type.
  std::optional<std::vector<std::string_view>> parents_of(std::string_view name);
  /// Those, and theirs in turn.
  std::vector<std::string_view> ancestors_of(std::string_view name);
  void index(const swift::syntax::Members& members);

  const Neighbourhood& neighbourhood_;
  Target target_;
  std::map<const Neighbourhood::File*, swift::syntax::File> parsed_;
  std::multimap<std::string_view, const swift::syntax::TypeDeclaration*> types_;
  std::multimap<std::string_view, const swift::syntax::Alias*> aliases_;
};

/// A place where a struct's value may be printed or taken as bytes. `describes_itself` says that printing is
/// safe.
std::optional<std::string> find_exposed_value(const swift::syntax::TypeDeclaration& type,
                                              bool describes_itself, const Neighbourhood& neighbourhood);

}  // namespace ivarfit::fix
