#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ivarfit::source {

/// Something that the build decides, and that the source does not show.
struct Flag {
  std::string name;
  std::string cause;
  std::string remedy;

  bool operator==(const Flag&) const = default;
};

/// For a macro that -D or -U would settle.
Flag macro_flag(std::string_view name, std::string cause);
Flag undefined_macro_flag(std::string_view name);
Flag standard_flag(bool is_cxx);

/// The same flags, with those of `undefined_macro_flag` gathered into one, which comes first.
std::vector<Flag> gather_undefined(std::vector<Flag> flags);

/// Adds those that are not there yet.
void merge_flags(std::vector<Flag>& flags, const std::vector<Flag>& more);

}  // namespace ivarfit::source
