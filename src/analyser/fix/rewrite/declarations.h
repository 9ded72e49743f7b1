#pragma once

#include <vector>

#include "advice/suggestion.h"
#include "fix/rewrite/texts.h"

// From a C or Objective-C type to the text that declares its fields.
namespace ivarfit::fix {

/// The runs of fields that share a comment.
advice::FieldGroups commented_groups(const Type& type, Texts& texts);

/// Throws, with the reason, if the declarations cannot be moved safely.
std::vector<Splice> splices_for(const advice::Suggestion& suggestion, Texts& texts);

}  // namespace ivarfit::fix
