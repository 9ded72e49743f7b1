#pragma once

#include <string>
#include <string_view>

namespace ivarfit::driver {

/// Rewrites text about files in one folder as if they were in another.
struct Relocation {
  /// Empty for no change.
  std::string from;
  std::string to;

  [[nodiscard]] bool may_change(std::string_view text) const {
    return !from.empty() && text.find(from) != std::string_view::npos;
  }
  std::string operator()(std::string_view text) const;
};

}  // namespace ivarfit::driver
