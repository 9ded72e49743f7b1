#include "source/trace/toolchain.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Basic/LangStandard.h>
#include <fmt/core.h>

#include "project/version_macros.h"
#include "source/sdk/prelude.h"
#include "source/text/words.h"

namespace ivarfit::source {
namespace {

constexpr double any_later = 1e12;

/// The newest release that every current project is past: as its SDK, or as its deployment target.
std::uint32_t settled_version(llvm::StringRef name) {
  const bool deployment = name.contains("MIN_REQUIRED");
  if (name.contains("MAC")) return deployment ? 101000 : 120000;
  if (name.contains("WATCH")) return deployment ? 20000 : 80000;
  if (name.contains("VISION")) return 10000;
  return deployment ? 90000 : 150000;
}

OpenValue open_version(std::string_view name, std::string_view to_set) {
  return {static_cast<double>(settled_version(name)),
          any_later,
          {std::string(to_set), fmt::format("{} depends on the build", to_set),
           fmt::format("pass -D {}=VERSION as your build has it, such as 160400 for 16.4", to_set)}};
}

OpenValue open_xcode_value(std::string_view name, double lowest) {
  return {lowest,
          any_later,
          {std::string(name), fmt::format("{} depends on the version of Xcode", name),
           fmt::format("pass -D {}=VALUE, as your Xcode has it", name)}};
}

std::optional<OpenValue> open_value_of(llvm::StringRef name, Definer definer, const Unit& unit) {
  if (name == "_LIBCPP_STD_VER" && unit.standard().empty())
    return OpenValue{11, any_later, standard_flag(true)};
  if (definer == Definer::prelude && (name.ends_with("_MIN_REQUIRED") || name.ends_with("_MAX_ALLOWED")))
    return open_version(name, name);
  if (definer != Definer::compiler) return std::nullopt;
  if (name.starts_with("__ENVIRONMENT_") && unit.build.deployment_target.empty()) {
    const std::string own = deployment_macro(unit.target.platform);
    return open_version(own, own);
  }
  if (name == "__cplusplus" && unit.standard().empty())
    return OpenValue{201103, any_later, standard_flag(true)};
  if (name == "__STDC_VERSION__" && unit.standard().empty())
    return OpenValue{199901, any_later, standard_flag(false)};
  if (name == "__clang_major__") return open_xcode_value(name, 13);
  if (name == "__clang_minor__" || name == "__clang_patchlevel__") return open_xcode_value(name, 0);
  if (name == "__apple_build_version__") return open_xcode_value(name, 13'000'000);
  if (name == "_LIBCPP_VERSION") return open_xcode_value(name, 12'000);
  return std::nullopt;
}

/// For a __cpp_ macro of the language, given by what follows that prefix.
ToolchainDoubts doubts_of_language_feature(llvm::StringRef feature, const Unit& unit,
                                           const clang::LangOptions& language) {
  constexpr std::string_view settled_in_cxx11 = R"(
    alias_templates attributes decltype delegating_constructors inheriting_constructors initializer_lists lambdas
    nsdmi raw_strings ref_qualifiers rvalue_references threadsafe_static_init unicode_characters unicode_literals
    user_defined_literals variadic_templates)";
  // Compilers were still adding C++20 after Xcode 13.
  const bool is_known = !unit.standard().empty() && !language.CPlusPlus20;
  if (is_known || is_among(feature, settled_in_cxx11)) return {};
  const std::string name = "__cpp_" + feature.str();
  Flag flag = macro_flag(name, fmt::format("{} depends on the C++ standard and the compiler", name));
  if (!is_among(feature, "constexpr range_based_for static_assert")) return {.definition = std::move(flag)};
  return {.value = OpenValue{feature == "constexpr" ? 200704.0 : 200410.0, any_later, std::move(flag)}};
}

bool is_set_by_flags(llvm::StringRef name, Target target) {
  return is_among(name, "__cpp_exceptions __cpp_rtti __EXCEPTIONS __GXX_RTTI __NO_INLINE__") ||
         is_among(name, target.is_intel() ? "__AVX* __SSE4_2__" : "__ARM_FEATURE_*");
}

}  // namespace

ToolchainDoubts doubts_of_toolchain(std::string_view name, Definer definer, const Unit& unit,
                                    const clang::LangOptions& language) {
  if (definer == Definer::prelude && version_constant(name) > settled_version(name) &&
      unit.sdk_has(name) != true) {
    return {.existence = Flag{
                std::string(name), fmt::format("not every SDK defines {}", name),
                fmt::format("pass -D {0}={1} or -U {0}, as your SDK has it", name, version_constant(name))}};
  }
  if (definer == Definer::prelude && name == "bool")
    return {.definition = Flag{"bool", "a system header may or may not define bool",
                               "pass -D bool=TYPE, as your build has it"}};
  if (name.starts_with("__cpp_") && !language.CPlusPlus) return {};
  if (name.starts_with("__cpp_lib_")) {
    if (!unit.build.sdk.empty() && !unit.standard().empty()) return {};
    return {.definition =
                macro_flag(name, fmt::format("{} depends on the C++ standard and on Xcode's libc++", name))};
  }
  if (definer != Definer::header && is_set_by_flags(name, unit.target)) {
    if (unit.knows_every_flag()) return {};
    return {.definition = macro_flag(name, fmt::format("{} depends on the build's flags", name))};
  }
  if (llvm::StringRef feature = name; definer != Definer::header && feature.consume_front("__cpp_"))
    return doubts_of_language_feature(feature, unit, language);
  return {.value = open_value_of(name, definer, unit)};
}

bool is_platform_macro(std::string_view name, Platform platform) {
  if (name.starts_with("__ENVIRONMENT_")) return true;
  if (name.starts_with("__") &&
      (name.ends_with("_VERSION_MIN_REQUIRED") || name.ends_with("_VERSION_MAX_ALLOWED"))) {
    // The SDKs of the other platforms define some of each other's.
    return is_ios_or_macos(platform) && !name.starts_with(platform == Platform::macos ? "__MAC" : "__IPHONE");
  }
  constexpr std::string_view names = R"(
    __cplusplus* __cpp_* __STDC_VERSION__ __STDC_NO_* __STDC_HOSTED__ __OBJC* __swift* __clang* __GNUC* __GNUG* __APPLE__
    __MACH__ __LP64* _LP64 __ILP32* __BIG_ENDIAN* __LITTLE_ENDIAN* __arm* __ARM_* __aarch64* __thumb* __x86_64* __amd64*
    __i386* __SSE* __AVX* __ppc* __PPC* __powerpc* __mips* __riscv* __s390* __sparc* __wasm* __linux* __unix* __ANDROID*
    ANDROID* __FreeBSD* __OpenBSD* __NetBSD* __sun* __Fuchsia* __EMSCRIPTEN* __CYGWIN* __MINGW* __GLIBC* _GLIBCXX_RELEASE
    __BIONIC__ __INTEL* __CUDA* __METAL* _WIN* WIN32* _MSC_* _MSVC_* _M_* GNUSTEP* __GNUSTEP* TARGET_OS_*)";
  return is_among(name, names);
}

std::vector<std::string> toolchain_macros(const Unit& unit) {
  // Xcode 16.3's compiler is built on Clang 19.
  std::vector<std::string> macros{"__apple_build_version__=17000013"};
  const BuildSettings& build = unit.build;
  const auto add_version = [&](const std::string& name, llvm::VersionTuple version) {
    if (version.empty()) return;
    macros.push_back(fmt::format("{}={}", name, version_number(version)));
    if (unit.target.platform == Platform::macos) macros.push_back(macros.back().substr(2));
  };
  if (!build.sdk.empty()) return macros;
  add_version(deployment_macro(unit.target.platform), build.deployment_target);
  add_version(sdk_macro(unit.target.platform), build.sdk_version);
  if (!is_cxx(unit.language)) return macros;

  macros.emplace_back("_LIBCPP_VERSION=190102");
  const clang::LangStandard* standard = clang::LangStandard::getLangStandardForName(unit.standard());
  if (standard != nullptr && !standard->isCPlusPlus17()) return macros;
  // Of the library's features, those that code most often has a fallback for.
  for (const char* feature : {"any=201606L", "byte=201603L", "filesystem=201703L", "optional=201606L",
                              "shared_mutex=201505L", "string_view=201606L", "variant=201606L"})
    macros.push_back(fmt::format("__cpp_lib_{}", feature));
  if (standard == nullptr || standard->isCPlusPlus20()) macros.emplace_back("__cpp_lib_span=202002L");
  return macros;
}

}  // namespace ivarfit::source
