#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "analyser/source/reading.h"

// An #if on the compiler, the libraries or the SDK is either right for every Xcode, or a doubt.
namespace ivarfit::test {
namespace {

enum class Expected : std::uint8_t { holds, fails, doubted };

struct ConditionRow {
  const char* condition;
  Expected expected;
};

constexpr std::string_view helper_macros = R"(
#define HAS(x) __has_include(x)
#define FEATURE(x) __has_feature(x)
#define OLDEST __IPHONE_OS_VERSION_MIN_REQUIRED
#define CLANG (__clang_major__ * 100 + __clang_minor__)
#define CLANG_AT_LEAST(major) (__clang_major__ >= (major))
#define ON(name) (defined MY_##name && MY_##name)
#define MY_FAST 1
#define EITHER 1 || FLAG
#define HEADER <sys/event.h>
)";

/// One file holds a struct for each row.
void check_conditions(const char* file, const std::vector<ConditionRow>& conditions,
                      const std::vector<std::string>& options = {}) {
  std::string source(helper_macros);
  for (std::size_t index = 0; index < conditions.size(); ++index)
    source += fmt::format("struct S{} {{ int a;\n#if {}\nint b;\n#endif\n}};\n", index,
                          conditions[index].condition);
  const Json types = types_of({{file, source}, {"net/Link.h", ""}, {"compat/sys/inotify.h", ""}}, options);
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    const Json type = types.named(fmt::format("S{}", index));
    const Expected found = type["certainty"].text() != "exact" ? Expected::doubted
                           : type["size"].number() == 8        ? Expected::holds
                                                               : Expected::fails;
    EXPECT_EQ(found, conditions[index].expected) << conditions[index].condition << type["reasons"].dump();
  }
}

TEST(Toolchain, HasApplesHeadersAndNotThisMachines) {
  using enum Expected;
  check_conditions("A.c", {{"__has_include(<sys/epoll.h>)", fails},
                           {"__has_include(<netinet/ether.h>)", fails},
                           {"__has_include(<linux/futex.h>)", fails},
                           {"__has_include(<malloc.h>)", fails},
                           {"__has_include(<threads.h>)", fails},
                           {"__has_include(<vector>)", fails},
                           {"__has_include(<AppKit/AppKit.h>)", fails},
                           {"__has_include(<sys/event.h>)", holds},
                           {"HAS(<malloc/malloc.h>)", holds},
                           {"__has_include(HEADER)", holds},
                           {"__has_include(<UIKit/UIKit.h>)", holds},
                           {"__has_include(<sys/random.h>)", doubted},
                           {"__has_include(<os/novel.h>)", doubted},
                           {"__has_include(<sys/inotify.h>)", doubted},
                           {"__has_include(\"net/Link.h\")", holds},
                           {"__has_include(\"/usr/include/stdio.h\")", doubted},
                           {"__has_include(<sys/epoll.h>) && FLAG", fails}});
  check_conditions("A.cpp", {{"__has_include(<optional>)", holds},
                             {"__has_include(<expected>)", doubted},
                             {"__has_include(<bits/stdc++.h>)", fails}});
}

TEST(Toolchain, IsAnyXcodeFrom13On) {
  using enum Expected;
  check_conditions("A.m", {{"defined(__apple_build_version__)", holds},
                           {"__apple_build_version__ >= 9000000", holds},
                           {"__apple_build_version__ >= 16000000", doubted},
                           {"__clang_major__ >= 21", doubted},
                           {"__clang_major__ == 19", doubted},
                           {"__clang_major__ < 4", fails},
                           {"CLANG >= 308", holds},
                           {"CLANG >= 1500", doubted},
                           {"CLANG_AT_LEAST(9)", holds},
                           {"CLANG_AT_LEAST(17)", doubted},
                           {"__GNUC__ >= 5", fails},
                           {"__clang_major__ > 3 || (__clang_major__ == 3 && __clang_minor__ >= 6)", holds},
                           {"OLDEST >= 160000", doubted},
                           {"OLDEST >= __IPHONE_8_0", holds},
                           {"__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__ >= 140000", doubted},
                           {"__STDC_VERSION__ >= 199901L", holds},
                           {"__STDC_VERSION__ >= 201112L", doubted},
                           {"defined(__cplusplus)", fails},
                           {"FEATURE(objc_instancetype)", holds},
                           {"FEATURE(address_sanitizer)", doubted},
                           {"__has_feature(novel)", doubted},
                           {"__has_attribute(aligned)", holds},
                           {"__has_attribute(counted_by)", doubted},
                           {"__has_builtin(__builtin_expect)", holds},
                           {"__has_builtin(__builtin_novel)", doubted},
                           {"defined(__ARM_FEATURE_CRC32)", doubted},
                           {"defined(__AVX2__)", fails},
                           {"ON(FAST)", holds},
                           {"ON(SLOW)", doubted},
                           {"0 && EITHER", doubted},
                           {"TARGET_OS_OSX ? FLAG : 1", holds}});
  check_conditions("A.cpp", {{"__cplusplus >= 201103L", holds},
                             {"__cplusplus >= 202002L", doubted},
                             {"__cplusplus", holds},
                             {"defined(__cpp_lambdas)", holds},
                             {"defined(__cpp_concepts)", doubted},
                             {"__cpp_constexpr >= 201603L", doubted},
                             {"defined(__cpp_lib_optional)", doubted},
                             {"defined(__cpp_lib_expected)", doubted},
                             {"defined(_LIBCPP_VERSION)", holds},
                             {"_LIBCPP_VERSION >= 170000", doubted},
                             {"defined(__GLIBCXX__)", fails},
                             {"defined(__cpp_exceptions)", doubted},
                             {"__has_cpp_attribute(no_unique_address)", holds}});
}

TEST(Toolchain, IsWhatTheUserSays) {
  using enum Expected;
  check_conditions("A.cpp",
                   {{"__cplusplus == 201703L", holds},
                    {"defined(__cpp_concepts)", fails},
                    {"__clang_major__ >= 21", holds},
                    {"OLDEST == 160400", holds},
                    {"__ENVIRONMENT_OS_VERSION_MIN_REQUIRED__ == 160400", holds},
                    {"defined(__IPHONE_18_0)", fails},
                    {"ASEnableVerboseLogging", fails},
                    {"AS_ENABLE_TEXTNODE", fails},
                    {"defined(PRINT_TRACE)", fails},
                    {"defined(EWOULDBLOCK)", doubted},
                    {"defined(NOTE_EXIT)", doubted},
                    {"defined(__cpp_lib_optional)", doubted}},
                   {"-D__cplusplus=201703L", "-D__clang_major__=21",
                    "-D__IPHONE_OS_VERSION_MIN_REQUIRED=16.4", "-U__IPHONE_18_0", "-U*"});
}

}  // namespace
}  // namespace ivarfit::test
