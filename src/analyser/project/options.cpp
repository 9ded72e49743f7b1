#include "project/options.h"

#include <array>

#include "support/error.h"

namespace ivarfit {

std::string_view name_of(Language language) {
  return std::array{"c", "c++", "objective-c", "objective-c++", "swift"}.at(
      static_cast<std::size_t>(language));
}

Language parse_language(std::string_view name) {
  const std::string_view plain = name.ends_with("-header") ? name.substr(0, name.rfind('-')) : name;
  if (plain == "c") return Language::c;
  if (plain == "c++") return Language::cxx;
  if (plain == "objective-c" || plain == "objc") return Language::objc;
  if (plain == "objective-c++" || plain == "objc++") return Language::objcxx;
  if (plain == "swift") return Language::swift;
  throw Error("unknown language '{}'; choose from c, c++, objective-c, objective-c++, swift", name);
}

}  // namespace ivarfit
