#include <fmt/core.h>
#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

#include <string>
#include <vector>

#include "analyser/source/reading.h"

// What -p takes from a build's commands.
namespace ivarfit::test {
namespace {

using testing::HasSubstr;

std::string class_with(std::string_view condition) {
  return fmt::format(
      "@interface A : NSObject {{ long base;\n#if {}\nlong feature[4];\n#endif\n}} @end @implementation A "
      "@end",
      condition);
}

std::string entry_for(std::string_view flags, std::string_view file = "src/A.m",
                      std::string_view folder = "ROOT") {
  return fmt::format(R"({{"directory": "{}", "file": "{}", "command": "clang {} -c {} -o A.o"}})", folder,
                     file, flags, file);
}

/// The report on src/, where ROOT in `entries` is the project's folder.
Json report_with(Files files, const std::string& entries, std::vector<std::string> options = {}) {
  const Scratch scratch;
  files.insert({{"on.h", "#define FEATURE 1\n"},
                {"src/Prefix.pch", "#define PREFIXED 1\n"},
                {"on.resp", "'-DFEATURE=1' -Wall"}});
  files["compile_commands.json"] = "[" + llvm::join(llvm::split(entries, "ROOT"), scratch.path()) + "]";
  for (const auto& [name, text] : files) scratch.write(name, text);
  options.insert(options.begin(), {"list", scratch.path("src"), "-p", scratch.path()});
  return ivarfit_json(options);
}

struct FlagRow {
  const char* flags;
  const char* verdict;
  const char* condition = "FEATURE";
  const char* reason = "";
};

constexpr FlagRow flag_rows[] = {
    {"", "exact 16"},
    {"-Wp,-DFEATURE=1", "exact 48"},
    {"-UFEATURE -DFEATURE=1", "exact 48"},
    {"-DFEATURE=1 -Wp,-UFEATURE", "exact 16"},
    {"-Xpreprocessor -DFEATURE", "exact 48"},
    {"--define-macro=FEATURE", "exact 48"},
    {"-imacros on.h", "exact 48"},
    {"-Xclang -include-pch -Xclang on.h.pch -Xclang -include -Xclang on.h", "exact 48"},
    {"-include-pch /gone/Prefix.pch.gch", "exact 48", "PREFIXED"},
    {"-arch arm64 -Xarch_arm64 -includeon.h", "exact 48"},
    {"-arch x86_64 -arch arm64 -Xarch_x86_64 -DFEATURE", "exact 16"},
    {"@on.resp", "exact 48"},
    {"@/gone/common-args.resp", "assumed 16", "FEATURE", "common-args.resp"},
    {"-include /gone/SharedPrecompiledHeaders/1/Prefix.pch", "exact 48", "PREFIXED"},
    {"-include /gone/Other.pch", "assumed 16", "FEATURE", "Other.pch"},
    {"-fnovel-layout", "assumed 16", "FEATURE", "-fnovel-layout"},
    {"-fmodules -gmodules -fmodules-cache-path=/gone -fbuild-session-file=/gone/s "
     "-fmodules-validate-once-per-build-session "
     "-index-store-path /gone -ivfsstatcache /gone/c -ivfsoverlay /gone/o.yaml -iquote /gone/a.hmap "
     "-fpascal-strings -Os -g "
     "-Werror -Wno-novel -MMD -MT dependencies -MF /gone/A.d --serialize-diagnostics /gone/A.dia -fobjc-arc "
     "-DFEATURE",
     "exact 48"},
    {"-mavx2 -march=haswell -I/usr/include", "exact 16", "__has_include(<sys/epoll.h>)"},
    {"-target x86_64-apple-macos13.0 -mavx2", "exact 48", "__AVX2__"},
    {"-O2", "exact 48", "defined(__OPTIMIZE__)"},
    {"-funsigned-char", "exact 48", "defined(__CHAR_UNSIGNED__)"},
    {"-fobjc-arc", "exact 48", "__has_feature(objc_arc)"},
    {"-fno-objc-arc", "exact 16", "__has_feature(objc_arc)"},
    {"-fsanitize=address", "exact 48", "__has_feature(address_sanitizer)"},
    {"-x objective-c++ -std=c++17", "exact 48", "__cplusplus == 201703L"},
    {"-x objective-c++", "assumed 48", "__cplusplus >= 201703L", "C++ standard"},
    {"-target x86_64-apple-macos13.0", "exact 48",
     "TARGET_OS_OSX && __x86_64__ && MAC_OS_X_VERSION_MIN_REQUIRED == 130000"},
    {"-target arm64-apple-ios17.0", "exact 48", "__IPHONE_OS_VERSION_MIN_REQUIRED >= __IPHONE_17_0"},
    {"-arch arm64 -miphoneos-version-min=12.4", "exact 48", "__IPHONE_OS_VERSION_MIN_REQUIRED == 120400"},
    {"-arch arm64 -mios-simulator-version-min=16.0", "exact 48", "TARGET_OS_SIMULATOR"},
    {"-target arm64-apple-ios16.0-macabi", "exact 48", "TARGET_OS_MACCATALYST"},
    {"-isysroot /gone/AppleTVOS17.2.sdk", "exact 48",
     "TARGET_OS_TV && __TV_OS_VERSION_MAX_ALLOWED == 170200"},
    {"-isysroot /gone/iPhoneOS17.2.sdk", "exact 48", "defined(__IPHONE_17_0) && !defined(__IPHONE_18_0)"},
    {"-isysroot /gone/iPhoneOS17.2.sdk", "assumed 16", "__IPHONE_OS_VERSION_MIN_REQUIRED >= 160000"},
};

TEST(BuildFlags, AreReadAsClangsDriverReadsThem) {
  for (const FlagRow& row : flag_rows) {
    const Json type =
        report_with({{"src/A.m", class_with(row.condition)}}, entry_for(row.flags))["types"].named("A");
    EXPECT_EQ(verdict_of(type), row.verdict) << row.flags << type["reasons"].dump();
    EXPECT_THAT(type["reasons"].dump(), HasSubstr(row.reason)) << row.flags;
  }
}

TEST(BuildFlags, ThatChangeLayoutAreHonoured) {
  const Files files{{"src/A.c", "enum E { e }; struct A { char a; enum E b; wchar_t c; long d; };"}};
  for (const auto& [flags, verdict] : {std::pair("", "exact 24"), std::pair("-fpack-struct=2", "exact 18"),
                                       std::pair("-Xclang -fpack-struct=1", "exact 17"),
                                       std::pair("-fshort-enums -fshort-wchar -fpack-struct", "exact 12"),
                                       std::pair("-fshort-enums -fno-short-enums", "exact 24"),
                                       std::pair("-target armv7k-apple-watchos8", "exact 16")})
    EXPECT_EQ(verdict_of(report_with(files, entry_for(flags, "src/A.c"))["types"].named("A")), verdict)
        << flags;
}

TEST(BuildFlags, YieldToTheUsersOwn) {
  const Files files{{"src/A.m", class_with("FEATURE")}};
  EXPECT_EQ(verdict_of(report_with(files, entry_for("-UFEATURE"), {"-DFEATURE"})["types"].named("A")),
            "exact 48");
  EXPECT_EQ(verdict_of(report_with(files, entry_for("-DFEATURE"), {"-UFEATURE"})["types"].named("A")),
            "exact 16");
  const std::string mac = entry_for("-target arm64-apple-macos13 -DFEATURE");
  EXPECT_THAT(report_with(files, mac, {"--platform", "ios"})["notes"].dump(),
              HasSubstr("builds for arm64 macOS"));
  const std::string both = mac + "," + entry_for("-target arm64-apple-ios17");
  EXPECT_EQ(verdict_of(report_with(files, both, {"--platform", "ios"})["types"].named("A")), "exact 16");
  EXPECT_EQ(verdict_of(report_with(files, both, {"--platform", "macos"})["types"].named("A")), "exact 48");
}

TEST(BuildFlags, ComeFromDatabasesAsToolsWriteThem) {
  const Files files{{"src/A.m", class_with("FEATURE")},
                    {"src/Lone.h", "struct Lone { char a[FEATURE + 2]; };"}};
  for (
      const std::string& entries :
      {R"({"module_name": "App", "files": ["A.swift"], "command": "swiftc A.swift"},)" +
           entry_for("-DFEATURE"),
       entry_for("-DFEATURE") + ",",
       entry_for("-include /ci/work/on.h", "/ci/work/src/A.m", "/ci/work/build"),
       entry_for("@/ci/work/on.resp", "src/A.m", "/ci/work"),
       std::string(
           R"({"directory": ".", "file": "src/A.m", "arguments": ["ccache", "cc", "-D", "FEATURE", "src/A.m"]})")}) {
    const Json types = report_with(files, entries)["types"];
    EXPECT_EQ(verdict_of(types.named("A")), "exact 48") << entries;
    EXPECT_EQ(verdict_of(types.named("Lone")), "exact 3") << entries;
  }
}

TEST(BuildFlags, AreNeverDroppedInSilence) {
  const Files files{{"src/A.m", class_with("FEATURE")}};
  for (const auto& [entry, note] :
       {std::pair(entry_for("", "src/Other.m"), "has no entry"),
        std::pair(entry_for("-target x86_64-linux-gnu"), "builds for x86_64-unknown-linux-gnu"),
        std::pair(entry_for("-isysroot /gone/iPhoneOS.sdk"), "an SDK that is not here")})
    EXPECT_THAT(report_with(files, entry)["notes"].dump(), HasSubstr(note));
}

TEST(BuildFlags, NameAnSdkThatIsLaidOutAsTodays) {
  const Files files{{"iPhoneOS.sdk/System/Library/Frameworks/UIKit.framework/Headers/UIKit.h",
                     "#import <UIUtilities/UIGeometry.h>"},
                    {"iPhoneOS.sdk/System/Library/SubFrameworks/UIUtilities.framework/Headers/UIGeometry.h",
                     "typedef struct { long a[5]; } UIFarSpan;"},
                    {"src/A.m",
                     "#import <UIKit/UIKit.h>\nstruct A { UIFarSpan a;\n#if "
                     "__has_include(<sys/event.h>)\nlong b;\n#endif\n};"}};
  EXPECT_EQ(verdict_of(report_with(files, entry_for("-isysroot ROOT/iPhoneOS.sdk"))["types"].named("A")),
            "exact 40");
}

}  // namespace
}  // namespace ivarfit::test
