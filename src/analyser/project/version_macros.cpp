#include "project/version_macros.h"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

#include <initializer_list>
#include <utility>

#include "project/command_target.h"

namespace ivarfit {
namespace {

std::string_view macro_family_of(Platform platform) {
  switch (without_simulator(platform)) {
    case Platform::macos: return "MAC_OS_X";
    case Platform::tvos: return "TV_OS";
    case Platform::watchos: return "WATCH_OS";
    case Platform::visionos: return "VISION_OS";
    default: return "IPHONE_OS";
  }
}

/// From 170200, or from 17.2 as people also type it. Empty for anything else.
llvm::VersionTuple version_from(llvm::StringRef value) {
  llvm::VersionTuple version;
  if (version.tryParse(value)) return {};
  const unsigned number = version.getMajor();
  if (number < 100) return version;
  // Up to 10.9, macOS had one digit for each of the last two parts.
  if (number < 10000) return llvm::VersionTuple(number / 100, number / 10 % 10, number % 10);
  return number < 1000000 ? llvm::VersionTuple(number / 10000, number / 100 % 100, number % 100)
                          : llvm::VersionTuple();
}

/// Of `names`, each with the last year that it stands for. The value is a date, such as 201703L.
std::string standard_from(llvm::StringRef value,
                          std::initializer_list<std::pair<unsigned, const char*>> names) {
  unsigned date = 0;
  if (value.rtrim("Ll").getAsInteger(10, date) || date < 198900) return {};
  for (const auto& [year, name] : names) {
    if (date / 100 <= year) return name;
  }
  return std::prev(names.end())->second;
}

template <typename Setting>
bool set_if_given(Setting& setting, Setting given) {
  if (given.empty()) return false;
  setting = std::move(given);
  return true;
}

}  // namespace

std::string deployment_macro(Platform platform) {
  return fmt::format("__{}_VERSION_MIN_REQUIRED", macro_family_of(platform));
}

std::string sdk_macro(Platform platform) {
  return fmt::format("__{}_VERSION_MAX_ALLOWED", macro_family_of(platform));
}

std::uint32_t version_number(llvm::VersionTuple version) {
  return version.getMajor() * 10000 + version.getMinor().value_or(0) * 100 +
         version.getSubminor().value_or(0);
}

bool take_version_macro(const MacroSetting& macro, Platform platform, BuildSettings& settings) {
  const auto [name, value] = llvm::StringRef(macro.text).split('=');
  // macOS has each with and without the underscores.
  const auto is = [bare = name.ltrim('_')](llvm::StringRef wanted) { return bare == wanted.ltrim('_'); };
  if (is(deployment_macro(platform))) return set_if_given(settings.deployment_target, version_from(value));
  if (is(sdk_macro(platform))) return set_if_given(settings.sdk_version, version_from(value));
  if (name == "__cplusplus") {
    return set_if_given(settings.cxx_standard, standard_from(value, {{2003, "gnu++98"},
                                                                     {2011, "gnu++11"},
                                                                     {2014, "gnu++14"},
                                                                     {2017, "gnu++17"},
                                                                     {2020, "gnu++20"},
                                                                     {2023, "gnu++23"},
                                                                     {2026, "gnu++26"}}));
  }
  return name == "__STDC_VERSION__" &&
         set_if_given(
             settings.c_standard,
             standard_from(value, {{1999, "gnu99"}, {2011, "gnu11"}, {2018, "gnu17"}, {2023, "gnu23"}}));
}

}  // namespace ivarfit
