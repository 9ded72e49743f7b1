#pragma once

#include <string>
#include <vector>

#include "layout/cost.h"
#include "support/wording.h"

// A type in words, shared by every format.
namespace ivarfit::report {

/// "Teacher : NSObject", "struct Point".
std::string heading_of(const Type& type);

/// "File.m:3", or the binary's name where there is no source location.
std::string place_of(const Type& type);

/// "UIView + 24 bytes".
std::string size_over_base(const Type& type);

/// The reason, and what would settle it.
std::string sentence_of(const Doubt& doubt);

/// How to get a total for a class under `base`.
std::string remedy_for_base(std::string_view base);

/// "size 40 · malloc_size 48", or what is known instead.
std::string sizes_caption(const Type& type, const Report& report);

/// "8 inherited + 28 fields + 4 holes + 0 tail padding + 8 slack".
std::string parts_of(const Cost& cost);

enum class Hint : bool { none, see_advise };

/// The three sizes, then the distance to the neighbouring buckets.
std::vector<std::string> size_lines(const Type& type, const Report& report, Hint hint);

}  // namespace ivarfit::report
