#include "source/trace/flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/wording.h"

namespace ivarfit::source {

Flag macro_flag(std::string_view name, std::string cause) {
  return {std::string(name), std::move(cause),
          fmt::format("pass -D {0}[=VALUE] or -U {0}, as your build has it", name)};
}

Flag undefined_macro_flag(std::string_view name) {
  return macro_flag(name, fmt::format("the build may set {}", name));
}

Flag standard_flag(bool is_cxx) {
  if (is_cxx)
    return {"__cplusplus", "the build chooses the C++ standard",
            "pass -D __cplusplus=DATE as your -std has it, such as 201703L for C++17"};
  return {"__STDC_VERSION__", "the build chooses the C standard",
          "pass -D __STDC_VERSION__=DATE as your -std has it, such as 201112L for C11"};
}

std::vector<Flag> gather_undefined(std::vector<Flag> flags) {
  const auto is_undefined = [](const Flag& flag) { return flag == undefined_macro_flag(flag.name); };
  std::vector<std::string> names;
  for (const Flag& flag : flags) {
    if (is_undefined(flag)) names.push_back(flag.name);
  }
  if (names.size() < 2) return flags;
  std::erase_if(flags, is_undefined);
  std::ranges::sort(names);
  const std::string series = series_of(names);
  flags.insert(flags.begin(), {series, fmt::format("the build may set {}", series),
                               fmt::format("pass -D or -U for each of {}, as your build has them", series)});
  return flags;
}

void merge_flags(std::vector<Flag>& flags, const std::vector<Flag>& more) {
  for (const Flag& flag : more) {
    if (std::ranges::count(flags, flag) == 0) flags.push_back(flag);
  }
}

}  // namespace ivarfit::source
