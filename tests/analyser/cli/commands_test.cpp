#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/process.h"
#include "support/random_source.h"

namespace ivarfit::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string teacher = IVARFIT_SOURCE_DIR "/examples/teacher.m";

std::string printed(std::vector<std::string> arguments, std::string_view input = {}) {
  arguments.insert(arguments.begin(), ivarfit_program());
  return output_of(arguments, input);
}

TEST(Json, HasThePromisedKeys) {
  const Json report = ivarfit_json({"show", teacher});
  EXPECT_EQ(report["schema"].dump() + report["arch"].dump() + report["platform"].dump() +
                report["allocator"].dump(),
            R"(1"arm64""ios""nano")");
  const Json type = report["types"].named("Teacher");
  const std::map<std::string, std::string> promised{
      {"kind", R"("class")"},      {"superclass", R"("NSObject")"},
      {"certainty", R"("exact")"}, {"reasons", "[]"},
      {"unknown_base", "null"},    {"size", "40"},
      {"malloc_size", "48"},       {"compiled", R"({"instance_size":40,"instance_start":8})"}};
  for (const auto& [key, value] : promised) EXPECT_EQ(type[key].dump(), value) << key;
  const Json age = type["fields"].named("_age");
  EXPECT_EQ(age["type"].text() + age["offset"].dump() + age["size"].dump() + age["alignment"].dump(),
            "int844");
  EXPECT_EQ(ivarfit_json({"list", teacher}).dump(), report.dump());
}

TEST(Json, CountsBitsFromTheStartOfTheType) {
  const Json fields =
      ivarfit_json({"show", "-"}, "struct S { char a; unsigned b : 3, : 2, c : 9; };")["types"].named(
          "S")["fields"];
  ASSERT_EQ(fields.items().size(), 3);
  const Json last = fields.named("c");
  EXPECT_EQ(std::tuple(last["offset"].number(), last["bit_offset"].number(), last["bit_width"].number()),
            std::tuple(1, 13, 9));
}

TEST(Report, PartsAlwaysAddUpToTheBucket) {
  const Scratch scratch;
  write_random_project(scratch, 3, {.classes = 40});
  scratch.write("project/records.c", random_records(3, 200));
  for (const char* allocator : {"nano", "xzone"}) {
    for (const Json& type :
         ivarfit_json({"list", scratch.path("project"), "--allocator", allocator})["types"].items()) {
      std::int64_t sum = 0;
      for (const std::string& part : type["breakdown"].keys()) sum += type["breakdown"][part].number();
      EXPECT_EQ(sum, type["malloc_size"].number()) << type["name"].text();
    }
  }
}

TEST(Show, MarksCacheLinesAndTheOtherAllocator) {
  const std::string text = printed({"show", "-"}, "struct S { char a[64]; long b[9]; };");
  EXPECT_THAT(text, HasSubstr("cache line 2, from byte 64"));
  EXPECT_THAT(text, HasSubstr("malloc_size 144 (160 under xzone"));
  EXPECT_THAT(text, HasSubstr("8 fewer would reach the 128-byte bucket"));
}

TEST(Show, ExpandsNestedRecordsOnRequest) {
  const std::string source = "struct S { char a; CGRect frame; };";
  EXPECT_THAT(printed({"show", "-"}, source), Not(HasSubstr("height")));
  EXPECT_THAT(printed({"show", "-", "--expand"}, source), testing::ContainsRegex(" 32 +8 +CGFloat +height"));
}

TEST(Show, ExplainsTheSlideThePackingAndTheSlowPath) {
  const std::string source =
      "@interface B : NSObject @property char c; @end @interface A : B @property id o; @property char d; "
      "@end\n"
      "@implementation A @end @implementation B @end\n#pragma pack(2)\nstruct P { char a; double b; };";
  const std::string text = printed({"show", "-", "--explain", "--arch", "armv7k"}, source);
  EXPECT_THAT(text, HasSubstr("B really ends at 5, and 5 - 4 = 1"));
  EXPECT_THAT(text, HasSubstr("slow path (32-bit): it asks calloc for max(16, 8) = 16"));
  EXPECT_THAT(text, HasSubstr("lowered from 8 by #pragma pack(2)"));
}

TEST(List, SortsBySizeWasteOrName) {
  const auto order = [](const char* key) {
    std::string names;
    const char* source = "struct B { char a[32]; }; struct C { char a; }; struct A { char a[12]; };";
    for (const Json& type : ivarfit_json({"list", "-", "--sort", key}, source)["types"].items())
      names += type["name"].text();
    return names;
  };
  EXPECT_EQ(order("size"), "BAC");
  EXPECT_EQ(order("waste"), "CAB");
  EXPECT_EQ(order("name"), "ABC");
}

TEST(List, EndsWithWhatWouldSettleMostDoubts) {
  const Scratch scratch;
  for (const char* name : {"A", "B"}) {
    scratch.write(
        fmt::format("{}.m", name),
        fmt::format(
            "#import <Far/Far.h>\n@interface {0} : NSObject {{ FarThing a; }} @end @implementation {0} @end",
            name));
  }
  EXPECT_THAT(printed({"list", scratch.path()}),
              testing::EndsWith("2 types  pass -I with the folder that holds the Far/ headers\n"));
}

TEST(Formats, KeepNamesAsText) {
  const Scratch scratch;
  const std::string path =
      scratch.write("=sum.cpp", "template <int, int> struct T {}; struct S { T<1 | 2, 3> a; };");
  EXPECT_THAT(printed({"show", path, "--format", "csv"}), HasSubstr(",a,\"T<1 | 2, 3>\","));
  EXPECT_THAT(printed({"show", path, "--format", "markdown"}), HasSubstr("| T&lt;1 \\| 2, 3&gt; | a |"));
  EXPECT_THAT(
      output_of({"env", "-C", scratch.path(), ivarfit_program(), "list", "=sum.cpp", "--format", "csv"}),
      HasSubstr(",'=sum.cpp,1"));
}

TEST(Colour, OnlyOnATerminalAndWithoutNoColor) {
  const auto on_terminal = [](const std::string& setting) {
    return output_of({"env", "-u", "NO_COLOR", "TERM=xterm", setting, "script", "-qec",
                      fmt::format("'{}' show '{}'", ivarfit_program(), teacher), "/dev/null"});
  };
  EXPECT_THAT(on_terminal("A=1"), HasSubstr("\x1b["));
  EXPECT_THAT(on_terminal("NO_COLOR=1"), Not(HasSubstr("\x1b[")));
  EXPECT_THAT(printed({"show", teacher}), Not(HasSubstr("\x1b[")));
}

TEST(MallocSize, FollowsTheTargetAndTheAllocator) {
  EXPECT_EQ(printed({"malloc-size", "36", "--format", "json"}), "{\"request\": 36, \"malloc_size\": 48}\n");
  const std::vector<std::pair<std::vector<std::string>, int>> calls{
      {{"0"}, 16},
      {{"0x88", "--allocator", "xzone"}, 160},
      {{"257", "--allocator", "nano-on-xzone"}, 320},
      {{"15,361"}, 16384},
      {{"15361", "--platform", "macos"}, 15872},
      {{"33K", "--arch", "x86_64"}, 36864},
      {{"520", "--arch", "arm64_32"}, 1024}};
  for (auto [arguments, size] : calls) {
    arguments.insert(arguments.begin(), "malloc-size");
    EXPECT_EQ(ivarfit_json(arguments)["malloc_size"].number(), size) << arguments[1];
  }
}

TEST(MallocSize, WarnsThatXzoneIs64BitOnly) {
  EXPECT_THAT(run_ivarfit({"malloc-size", "200", "--arch", "armv7", "--allocator", "xzone"}).err,
              HasSubstr("64-bit only"));
}

TEST(Sizeof, MeasuresTypesAndExpressions) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> calls{
      {{"3==3"}, "4 4"},
      {{"3==3", "-x", "c++"}, "1 1"},
      {{"NSObject *"}, "8 8"},
      {{"_Complex double"}, "16 8"},
      {{"long double", "--arch", "x86_64"}, "16 16"},
      {{"double", "--arch", "armv7"}, "8 4"},
      {{"\"abc\""}, "4 1"},
      {{"struct { char a; int : 4; }", "--arch", "armv7k"}, "2 1"},
      {{"struct E {};", "-x", "c"}, "0 1"},
      {{"struct E {}", "-x", "objective-c++"}, "1 1"},
      {{"char[N]", "-DN=7"}, "7 1"},
      {{"@\"text\""}, "8 8"},
      {{"sizeof(int)"}, "8 8"}};
  for (auto [arguments, expected] : calls) {
    arguments.insert(arguments.begin(), "sizeof");
    const Json answer = ivarfit_json(arguments);
    EXPECT_EQ(answer["size"].dump() + " " + answer["alignment"].dump(), expected) << arguments[1];
  }
}

}  // namespace
}  // namespace ivarfit::test
