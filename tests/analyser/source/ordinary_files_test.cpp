#include <fmt/core.h>
#include <gmock/gmock.h>
#include <llvm/ADT/StringExtras.h>

#include "analyser/source/reading.h"

// Files as people save them, and files past the limits.
namespace ivarfit::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return llvm::join(llvm::split(text, from), to);
}

TEST(OrdinaryFiles, GiveTheSameResultAsCleanOnes) {
  const std::string header =
      "@import Foundation;\n// COMMENT\n@interface 老师 : NSObject\n#if TARGET_OS_IOS\n@property CGSize "
      "名字;\n#endif\n@property char c;\n@end\n";
  const std::string source = "#import \"My Teacher.h\"\n/* COMMENT */\n@implementation 老师\n@end";
  const std::map<std::string, std::function<std::string(const std::string&)>> forms{
      {"clean", [](const std::string& text) { return text; }},
      {"BOM", [](const std::string& text) { return "\xEF\xBB\xBF" + text; }},
      {"CRLF", [](const std::string& text) { return replaced(text, "\n", "\r\n"); }},
      {"CR", [](const std::string& text) { return replaced(text, "\n", "\r"); }},
      {"GBK", [](const std::string& text) { return replaced(text, "COMMENT", "\xC0\xCF\xCA\xA6"); }},
      {"Latin-1", [](const std::string& text) { return replaced(text, "COMMENT", "caf\xE9"); }},
      {"non-breaking spaces",
       [](const std::string& text) {
         return replaced(replaced(text, " ", "\xC2\xA0"), "My\xC2\xA0", "My ");
       }},
      {"ideographic indents", [](const std::string& text) { return replaced(text, "\n", "\n\xE3\x80\x80"); }},
      {"wrong case", [](const std::string& text) { return replaced(text, "My Teacher", "my teacher"); }},
  };
  for (const auto& [name, save] : forms) {
    const Json types =
        types_of({{"我的 app/My Teacher.h", save(header)}, {"我的 app/My Teacher.m", save(source)}});
    ASSERT_EQ(types.items().size(), 1) << name;
    EXPECT_EQ(verdict_of(types.named("老师")) + " " + offsets_of(types.named("老师")),
              "exact 32 _c@8 _名字@16")
        << name;
  }
}

struct Broken {
  const char* name;
  std::string (*text)();
  const char* message;
};

void PrintTo(const Broken& file, std::ostream* out) { *out << file.name; }

std::string repeated(std::string_view text, unsigned count) {
  return llvm::join(std::vector(count, llvm::StringRef(text)), "");
}

std::string macro_bomb() {
  std::string text = "#define M0\n";
  for (int level = 1; level <= 60; ++level) text += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
  return text + "M60";
}

const Broken broken_files[] = {
    {"Utf16", [] { return "\xFF\xFEi\0n\0t\0"s; }, "UTF-16"},
    {"Binary", [] { return "\x89PNG\0\0\0"s; }, "binary"},
    {"Crashing", [] { return "#pragma clang __debug crash\n"s; }, "Clang crashed"},
    {"TooDeep", [] { return "int x = " + repeated("~", 400'000) + "1;"; }, "Clang crashed"},
    {"NeverEnding", macro_bomb, "Clang "},
    {"TooLarge", [] { return std::string((64 << 20) + 1, ' '); }, "limited to 64 MiB"},
};

class BrokenFile : public testing::TestWithParam<Broken> {};

TEST_P(BrokenFile, CostsOnlyItself) {
  const Scratch scratch;
  scratch.write("a.c", "struct First { int a; };");
  scratch.write("b.c", GetParam().text());
  scratch.write("c.c", "struct Last { long a; };");
  // The others must get as far as their faults, however busy the machine is.
  const std::string timeout = GetParam().text == macro_bomb ? "2" : "120";
  const Outcome outcome =
      run_ivarfit({"list", scratch.path(), "--format", "json", "--timeout", timeout, "-j", "1"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::ContainsRegex(fmt::format("b.c: .*{}", GetParam().message)));
  const Json types = Json::parse(outcome.out)["types"];
  EXPECT_EQ(verdict_of(types.named("First")), "exact 4");
  EXPECT_EQ(verdict_of(types.named("Last")), "exact 8");
}

INSTANTIATE_TEST_SUITE_P(Source, BrokenFile, testing::ValuesIn(broken_files),
                         [](const auto& row) { return row.param.name; });

TEST(SourceLimits, UnreadableHeaderIsADoubt) {
  const Scratch scratch;
  scratch.write("A+Private.h", "\xFF\xFE@\0i\0"s);
  const std::string source =
      scratch.write("A.m", "@interface A : NSObject @end\n#import \"A+Private.h\"\n@implementation A @end");
  EXPECT_THAT(ivarfit_json({"show", source})["types"].named("A")["reasons"].dump(), HasSubstr("UTF-16"));
}

TEST(SourceLimits, NestingPastClangsLimitIsUnknown) {
  const std::string source = "struct A { " + repeated("struct { ", 300) + "int a; " + repeated("}; ", 300) +
                             "};\n@interface B : NSObject @end @implementation B @end";
  const Json types = types_of({{"A.m", source}});
  EXPECT_THAT(types.named("B")["reasons"].dump(), HasSubstr("nesting level exceeded"));
  for (const Json& type : types.items()) EXPECT_EQ(type["certainty"].text(), "unknown");
}

TEST(SourceLimits, HugeTypesAreRead) {
  std::string source = "struct R0 { char a; };\n";
  for (int level = 1; level <= 30; ++level)
    source += fmt::format("struct R{} {{ struct R{} a, b; }};\n", level, level - 1);
  source += "@interface A : NSObject {\n";
  for (int ivar = 0; ivar < 5000; ++ivar) source += fmt::format("int a{};\n", ivar);
  const Json types =
      types_of({{"A.m", source + "} @end @implementation A @end"}}, {"--type", "A", "--type", "R30"});
  EXPECT_EQ(verdict_of(types.named("A")), "exact 20008");
  EXPECT_EQ(types.named("R30")["size"].number(), 1 << 30);
}

}  // namespace
}  // namespace ivarfit::test
