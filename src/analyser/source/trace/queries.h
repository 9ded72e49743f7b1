#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "source/trace/macro_table.h"

// __has_include, __has_feature and their like: whether Xcode would answer as our Clang did.
namespace ivarfit::source {

bool is_query(std::string_view name);

struct QueryAnswer {
  /// Absent if it is in doubt, or was not worked out.
  std::optional<bool> value;
  std::vector<Flag> flags;
};

/// For `query(operand)` in `file`.
QueryAnswer answer_query(std::string_view query, std::string_view operand, std::string_view file,
                         const MacroTable& macros);

}  // namespace ivarfit::source
