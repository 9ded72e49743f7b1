#pragma once

#include <cstdint>
#include <string_view>

#include "model/target.h"
#include "project/options.h"

namespace ivarfit::source {

struct Measure {
  std::uint64_t size = 0;
  std::uint64_t alignment = 0;
};

/// The size and alignment of a type or an expression. Throws if it is neither, or its size is not certain.
Measure measure(std::string_view text, Target target, SourceOptions options);

}  // namespace ivarfit::source
