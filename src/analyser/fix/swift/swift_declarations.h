#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "advice/suggestion.h"
#include "fix/rewrite/texts.h"
#include "swift/syntax/tree.h"

namespace ivarfit::fix {

/// From a Swift type to the text that declares it. It lasts for one round, since an edit moves declarations.
class SwiftDeclarations {
 public:
  SwiftDeclarations(Texts& texts, Target target) : texts_(texts), target_(target) {}

  /// Throws if it is not found.
  const swift::syntax::TypeDeclaration& of(const Type& type);

  /// The runs of properties that share a comment. It throws, with the reason, if none can be moved safely.
  advice::FieldGroups commented_groups(const Type& type);
  /// Throws likewise.
  Splice splice_for(const advice::Suggestion& suggestion);

 private:
  struct Parsed {
    swift::syntax::File file;
    /// By the line and column of their names.
    std::map<std::pair<std::uint32_t, std::uint32_t>, const swift::syntax::TypeDeclaration*> types;
  };

  Texts& texts_;
  Target target_;
  std::map<std::string_view, Parsed> files_;
};

/// Why the declaration itself lets a program see the order of its properties, if it does.
std::optional<std::string> reason_to_decline(const swift::syntax::TypeDeclaration& type);

/// The same for one new order: it would run initial values that may have effects in another order.
std::optional<std::string> find_reordered_effects(const swift::syntax::TypeDeclaration& type,
                                                  const advice::Suggestion& suggestion);

/// Null for storage that the compiler or a macro adds.
const swift::syntax::Property* property_of(const Field& field, const swift::syntax::TypeDeclaration& type);

}  // namespace ivarfit::fix
