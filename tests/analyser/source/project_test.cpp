#include <fmt/core.h>
#include <gmock/gmock.h>

#include "analyser/source/reading.h"
#include "support/random_source.h"

namespace ivarfit::test {
namespace {

using testing::HasSubstr;

const std::string holder = "@interface A : NSObject { Wide a; } @end @implementation A @end\n";
const std::string wide = "typedef struct { long a[3]; } Wide;\n";

TEST(Project, FindsItsOwnHeaders) {
  for (const std::string include :
       {"#import \"Wide.h\"", "#import <Kit/Wide.h>", "#import \"wide.H\"", "#import <Other/_Wide.h>",
        "@import Kit;", "@import Package.Part; // why"}) {
    const Json types = types_of({{"app/A.m", fmt::format("{}\n{}", include, holder)},
                                 {"far away/Wide.h", wide},
                                 {"far away/_Wide.h", wide},
                                 {"kit/Kit.h", "#import <Kit/Wide.h>"},
                                 {"Package/include/Any.h", "#import \"Wide.h\""}});
    EXPECT_EQ(verdict_of(types.named("A")), "exact 32") << include;
  }
}

TEST(Project, FindsHeadersByNameBelowALibrarysFolder) {
  const Scratch library;
  library.write("Kit/Views/Wide.h", wide);
  const Files files{{"A.m", "#import <Kit/Wide.h>\n" + holder}};
  EXPECT_EQ(verdict_of(types_of(files).named("A")), "unknown null");
  for (const char* option : {"-I", "--with"})
    EXPECT_EQ(verdict_of(types_of(files, {option, library.path()}).named("A")), "exact 32") << option;
}

TEST(Project, DoesNotTakeItsOwnNamesakeForALibrarysHeader) {
  const Files files{{"A.m", "#import <Kit/Wide.h>\n" + holder}, {"Mocks/Wide.h", "typedef int Wide;"}};
  for (const auto& [path, verdict] :
       {std::pair("Kit/Sources/Wide.h", "exact 32"), std::pair("Sources/Wide.h", "assumed 16")}) {
    const Scratch library;
    library.write(path, wide);
    EXPECT_EQ(verdict_of(types_of(files, {"-I", library.path()}).named("A")), verdict);
  }
}

TEST(Project, SaysWhyASuperclassThatIsNotListedIsUnknown) {
  const Scratch library;
  library.write("Base.h", "@interface Root : NSObject @end @interface Base : Root @end");
  library.write("Base.m",
                "#import \"Base.h\"\n@implementation Root { Far a; } @end @implementation Base @end");
  const Json types =
      types_of({{"A.m", "#import <Kit/Base.h>\n@interface A : Base @end @implementation A @end"}},
               {"--with", library.path()});
  EXPECT_THAT(types.named("A")["reasons"].dump(),
              HasSubstr("Base is unknown (Root: the size of Far is not known)"));
}

TEST(Project, AuditsHeadersThatItFoundByName) {
  for (const auto& [header, verdict] :
       {std::pair("#if DEBUG\ntypedef long Wide;\n#else\ntypedef char Wide;\n#endif", "assumed 16"),
        std::pair("typedef struct { const Far a; } Wide;", "unknown null")}) {
    const Json types = types_of({{"app/A.m", "#import <Kit/Wide.h>\n" + holder}, {"kit/Wide.h", header}});
    EXPECT_EQ(verdict_of(types.named("A")), verdict);
  }
}

TEST(Project, TakesItsOwnSystemsHeaderAndNeverAnothers) {
  Files files{{"app/A.m", "#import <Kit/Wide.h>\n" + holder}, {"android/Wide.h", "typedef char Wide;"}};
  EXPECT_EQ(verdict_of(types_of(files).named("A")), "unknown null");
  files.insert({{"generic/Wide.h", "typedef int Wide;"}, {"ios/Wide.h", wide}});
  EXPECT_EQ(verdict_of(types_of(files).named("A")), "exact 32");
}

TEST(Project, SkipsWhatIsExcludedButStillFindsItsHeaders) {
  const Files files{{"app/A.m", "#import <Kit/Wide.h>\n" + holder},
                    {"app/ATests.m", "struct Test { int a; };"},
                    {"app/old/B.c", "struct Old { int a; };"},
                    {"lib/old/C.c", "struct Kept { int a; };"},
                    {"Pods/Kit/Wide.h", wide},
                    {"Pods/Kit/libcut.a", "!<arch>\ncut short"}};
  const Json types =
      types_of(files, {"--exclude", "./Pods/", "--exclude", "*Tests.m", "--exclude", "app/old"});
  ASSERT_EQ(types.items().size(), 2);
  EXPECT_EQ(verdict_of(types.named("A")), "exact 32");
  EXPECT_EQ(verdict_of(types.named("Kept")), "exact 4");

  Files with_settings = files;
  with_settings[".ivarfit.yml"] = "exclude: [Pods, old]\n";
  EXPECT_EQ(types_of(with_settings, {"--exclude", "*Tests*"}).items().size(), 1);
}

TEST(Project, ReadsASnippetInsideMarkdownFences) {
  EXPECT_EQ(
      verdict_of(ivarfit_json({"show", "-"}, "```objc\n" + wide + holder + "```\n")["types"].named("A")),
      "exact 32");
}

TEST(Project, UsesThePrefixHeader) {
  EXPECT_EQ(verdict_of(
                types_of({{"app/models/A.m", holder}, {"app/Supporting Files/Prefix.pch", wide}}).named("A")),
            "exact 32");
  EXPECT_EQ(
      verdict_of(
          types_of({{"app/A.m", holder}, {"tests/Prefix.pch", wide}, {"tests/T.m", "int t;"}}).named("A")),
      "unknown null");
}

TEST(Project, DoubtsAChoiceAmongDifferentHeaders) {
  Files files{{"app/A.m", "#import \"Wide.h\"\n" + holder}, {"one/Wide.h", wide}, {"two/Wide.h", wide}};
  EXPECT_EQ(verdict_of(types_of(files).named("A")), "exact 32");
  files["two/Wide.h"] = "typedef char Wide;";
  EXPECT_EQ(verdict_of(types_of(files).named("A")), "assumed 32");
}

TEST(Project, KeepsClangsHeadersAndTheSdksFromBeingShadowed) {
  const Json types = types_of({{"A.c", "#include <stdint.h>\n#include <time.h>\nstruct A { int64_t a; };"},
                               {"vendor/stdint.h", "typedef char int64_t;"},
                               {"vendor/time.h", "#pragma pack(1)"}});
  EXPECT_EQ(verdict_of(types.named("A")), "exact 8");
  EXPECT_EQ(types.named("A")["alignment"].number(), 8);
}

TEST(Project, KeepsNamesakesInTwoTargetsApart) {
  Files files;
  for (const auto& [target, ivars] : {std::pair("App", "id a;"), std::pair("Widget", "id a, b, c;")}) {
    files[fmt::format("{}/Base.h", target)] = "@interface Base : NSObject @end";
    files[fmt::format("{}/Base.m", target)] =
        fmt::format("#import \"Base.h\"\n@implementation Base {{ {} }} @end", ivars);
    files[fmt::format("{}/more/Sub.m", target)] =
        fmt::format("#import \"Base.h\"\n@interface {0}Sub : Base @end @implementation {0}Sub @end", target);
  }
  const Json types = types_of(files);
  EXPECT_EQ(types.items().size(), 4);
  EXPECT_EQ(verdict_of(types.named("AppSub")), "exact 16");
  EXPECT_EQ(verdict_of(types.named("WidgetSub")), "exact 32");
}

TEST(Project, ListsAHeadersRecordOnceWhetherOrNotItIsIncluded) {
  const Json types = types_of({{"Wide.h", wide},
                               {"a.c", "#include \"Wide.h\""},
                               {"b.m", "#import \"Wide.h\""},
                               {"Lone.h", "namespace n { class Lone { int a; }; }"}});
  EXPECT_EQ(types.items().size(), 2);
  EXPECT_EQ(verdict_of(types.named("n::Lone")), "exact 4");
}

TEST(Project, MentionsInactiveClasses) {
  const Scratch scratch;
  scratch.write("Mac.h", "@interface Mac : NSObject @end");
  scratch.write("Mac.m", "#import \"Mac.h\"\n#if TARGET_OS_OSX\n@implementation Mac @end\n#endif");
  const Json report = ivarfit_json({"list", scratch.path()});
  EXPECT_TRUE(report["types"].items().empty());
  EXPECT_EQ(report["inactive"].named("Mac")["condition"].text(), "#if TARGET_OS_OSX");
  EXPECT_THAT(run_ivarfit({"show", scratch.path(), "--type", "Mac"}).err,
              HasSubstr("left out by `#if TARGET_OS_OSX`"));
  EXPECT_EQ(verdict_of(ivarfit_json({"list", scratch.path(), "--platform", "macos"})["types"].named("Mac")),
            "exact 8");
}

TEST(Project, AssumesImplementationsForAHeaderOrASnippet) {
  const std::string text =
      "@interface B : NSObject @property char c; @end\n@interface A : B @property id o; @property char d; "
      "@end\n";
  const Scratch scratch;
  EXPECT_EQ(verdict_of(ivarfit_json({"show", scratch.write("A.h", text)})["types"].named("A")), "assumed 32");
  const Json pasted = ivarfit_json({"show", "-"}, text)["types"].named("A");
  EXPECT_EQ(verdict_of(pasted), "assumed 24");
  EXPECT_THAT(pasted["reasons"].dump(), HasSubstr("@implementation"));
  EXPECT_THAT(pasted["notes"].dump(), HasSubstr("one file"));
}

TEST(Project, DoesNotMissAHeaderThatWasPastedWithItsSource) {
  const std::string text =
      "@interface A : NSObject { int a; } @end\n#import \"A.h\"\n@implementation A @end\n";
  EXPECT_EQ(verdict_of(ivarfit_json({"show", "-"}, text)["types"].named("A")), "exact 16");
}

TEST(Project, TakesFlagsFromACompilationDatabase) {
  const Scratch scratch;
  const std::string source = scratch.write(
      "src/A.c", "#include <Size>\nstruct A { char a[SIZE * TIMES];\n#if DEBUG\nint b;\n#endif\n};");
  scratch.write("inc/Size", "#define SIZE 3");
  scratch.write(
      "out/compile_commands.json",
      fmt::format(
          R"([{{"directory": "{}", "file": "src/A.c", "command": "cc -Iinc -D TIMES=5 -O2 -c src/A.c"}}])",
          scratch.path()));
  EXPECT_EQ(verdict_of(ivarfit_json({"show", source, "-p", scratch.path("out")})["types"].named("A")),
            "exact 15");
  EXPECT_EQ(run_ivarfit({"show", source, "-p", scratch.path("inc")}).status, 2);
}

TEST(Project, PrefersAnSdkToThePrelude) {
  const Scratch scratch;
  scratch.write("sdk/usr/include/sizes.h", "typedef struct { char a[5]; } CGPoint;");
  scratch.write("sdk/System/Library/Frameworks/Far.framework/Headers/Far.h",
                "#include <sizes.h>\n@interface NSObject { Class isa; } @end @interface Far : NSObject "
                "@property id a; @end");
  const std::string source = scratch.write(
      "app/A.m",
      "@import Far;\n@interface A : Far @property id a; @property CGPoint b; @end @implementation A @end");
  const Json types =
      ivarfit_json({"show", source, "--sdk", scratch.path("sdk"), "--base", "Far=16"})["types"];
  EXPECT_EQ(types.items().size(), 1);
  EXPECT_EQ(verdict_of(types.named("A")), "exact 24");
  EXPECT_EQ(offsets_of(types.named("A")), "_b@16");
}

TEST(Project, ShowsCxxBasesAndVtables) {
  const Json type = types_of({{"A.cpp",
                               "struct V { int v; }; struct E {}; struct B { virtual ~B(); int b; };\nstruct "
                               "A : E, B, virtual V { char a; };"}})
                        .named("A");
  EXPECT_EQ(offsets_of(type), "E@0 B@0 a@12 V@16");
  EXPECT_EQ(type["breakdown"].dump(), R"({"fields":17,"holes":3,"inherited":0,"slack":8,"tail_padding":4})");
}

TEST(Project, GivesTheSameOutputOnAnyNumberOfCores) {
  const Scratch scratch;
  write_random_project(scratch, 7, {.classes = 30});
  const auto output = [&](const char* jobs) {
    return output_of({ivarfit_program(), "show", scratch.path("project"), "-j", jobs});
  };
  EXPECT_EQ(output("1"), output("5"));
}

}  // namespace
}  // namespace ivarfit::test
