#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

#include <string>
#include <vector>

#include "analyser/source/reading.h"

// Each hint is followed, and the doubt must go.
namespace ivarfit::test {
namespace {

struct HintRow {
  /// app/A.mm.
  const char* source;
  const char* hint;
  /// What the hint asks for. A word that starts with / is a path in the scratch folder.
  const char* options;
  /// Beside app/ is lib/, which is no part of the project.
  Files files;
};

const std::vector<HintRow>& hint_rows() {
  static const std::vector<HintRow> hints{
      {"#import <Other/Other.h>\n#import <Kit/KITSpan.h>\nstruct A { KITSpan a; };",
       "-I with the folder that holds the Kit/ headers",
       "-I /lib",
       {{"lib/Sources/KITSpan.h", "typedef long KITSpan;"}}},
      {"#import <Kit/_KITSpan.h>\nstruct A { _KITSpan a; };",
       "the Kit/ headers",
       "-I /lib",
       {{"lib/_KITSpan.h", "typedef long _KITSpan;"}}},
      {"#import <Other/Other.h>\n#include <far/all.h>\nstruct A { far::deep::Span a; };",
       "the far/ headers",
       "-I /lib",
       {{"lib/far/all.h", "namespace far::deep { using Span = long; }"}}},
      {"#import <One/One.h>\n#import <Two/Two.h>\nstruct A { Span a; };",
       "the One/ headers and the Two/ headers",
       "-I /lib",
       {{"lib/One.h", ""}, {"lib/Two.h", "typedef long Span;"}}},
      {"#import <Async/ASSpan.h>\nstruct A { ASSpan a; };",
       "the Async/ headers",
       "-I /lib",
       {{"lib/ASSpan.h", "typedef long ASSpan;"}}},
      {"#import \"Shop-Swift.h\"\n#include <mach/mach.h>\nstruct A { mach_novel_t a; };",
       "pass --sdk",
       "--sdk /lib",
       {{"lib/usr/include/mach/mach.h", "typedef long mach_novel_t;"}}},
      {"#import <Other/Other.h>\n#include <thread>\nstruct A { std::novel::id a; };",
       "pass --sdk",
       "--sdk /lib",
       {{"lib/usr/include/c++/v1/thread", "namespace std { struct novel { typedef long id; }; }"}}},
      {"#import \"Shop-Swift.h\"\nstruct A { Flavour a; };",
       "holds Shop-Swift.h",
       "-I /lib",
       {{"lib/Shop-Swift.h", "typedef long Flavour;"}}},
      {"struct A { UINovelSpan a; Prefixed b; };",
       "--include a header",
       "--include /lib/types.h",
       {{"lib/types.h", "typedef long UINovelSpan;"}, {"app/Prefix.pch", "typedef long Prefixed;"}}},
      {"struct A { Span a; };",
       "app/far/Span.h",
       "--include /app/far/Span.h",
       {{"app/far/Span.h", "typedef long Span;"}}},
      {"#import <Kit/Span.h>\nstruct A { Span a; };",
       "-I with the folder of the Span.h",
       "-I /app/two",
       {{"app/one/Span.h", "typedef int Span;"}, {"app/two/Span.h", "typedef long Span;"}}},
      {"struct A { Span a; };",
       "--include with the prefix header",
       "--include /app/Two.pch",
       {{"app/One.pch", "typedef int Span;"}, {"app/Two.pch", "typedef long Span;"}}},
      {"struct A { int a;\n#include \"more.def\"\n};",
       "-I with the folder that holds more.def",
       "-I /lib",
       {{"lib/more.def", "int b;"}}},
      {"struct A { int a;\n#if __has_include(<Kit/Kit.h>)\nint b;\n#endif\n};",
       "the Kit/ headers",
       "-I /lib",
       {{"lib/Kit.h", ""}}},
      {"struct A { int a;\n#if __has_include(<sys/random.h>)\nint b;\n#endif\n};",
       "pass --sdk",
       "--sdk /lib",
       {{"lib/usr/include/stdio.h", ""}}},
      {"struct A { int a;\n#if FLAG && __cplusplus > 201703L\nint b;\n#endif\n};",
       "-U FLAG, as your build has it; and pass -D __cplusplus=DATE", "-D FLAG -D __cplusplus=202002L"},
      {"struct A { int a;\n#ifdef __cpp_lib_optional\nint b;\n#endif\n};", "-U __cpp_lib_optional",
       "-U __cpp_lib_optional"},
      {"struct A { int a;\n#ifdef __IPHONE_18_0\nint b;\n#endif\n};", "-D __IPHONE_18_0=180000",
       "-D __IPHONE_18_0=180000"},
      {"struct A { int a;\n#if __IPHONE_OS_VERSION_MAX_ALLOWED >= 180000\nint b;\n#endif\n};",
       "-D __IPHONE_OS_VERSION_MAX_ALLOWED=VERSION", "-D __IPHONE_OS_VERSION_MAX_ALLOWED=170000"},
      {"#ifndef COUNT\n#define COUNT 4\n#endif\nstruct A { char a[COUNT]; };", "-U COUNT", "-U COUNT"},
      {"struct A { int a; } FAR_PACKED;", "-D, --include or --sdk that declares FAR_PACKED",
       "-D FAR_PACKED="},
  };
  return hints;
}

TEST(Remedies, SettleTheirDoubts) {
  for (const HintRow& row : hint_rows()) {
    const Scratch scratch;
    scratch.write("app/A.mm", row.source);
    scratch.write("app/package.json", "{}");
    for (const auto& [name, text] : row.files) scratch.write(name, text);
    std::vector<std::string> words{"list", scratch.path("app/A.mm")};
    EXPECT_THAT(ivarfit_json(words)["types"].named("A")["reasons"].dump(), testing::HasSubstr(row.hint))
        << row.source;
    for (const llvm::StringRef word : llvm::split(row.options, ' '))
      words.push_back(word.starts_with("/") ? scratch.path(word.drop_front().str()) : word.str());
    EXPECT_EQ(ivarfit_json(words)["types"].named("A")["reasons"].dump(), "[]") << row.source;
  }
}

}  // namespace
}  // namespace ivarfit::test
