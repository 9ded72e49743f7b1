#pragma once

#include <string_view>

#include "project/targets/node.h"

namespace ivarfit::project {

/// A podspec in Ruby, in the shape of its JSON form. An attribute that is computed, or set under a condition,
/// is unknown. Throws if there is no spec.
Node read_ruby_spec(std::string_view text);

}  // namespace ivarfit::project
