// `ivarfit run` and `ivarfit cc`.
#include <gmock/gmock.h>

#include <regex>

#include "support/process.h"

namespace ivarfit::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view three_objects = R"(
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
@interface Teacher : NSObject { long a, b, c; char d; } @end
@implementation Teacher @end
id kept[3];
int main(void) {
  kept[0] = [Teacher new];
  kept[1] = [Teacher new];
  kept[2] = class_createInstance(objc_allocateClassPair([Teacher class], "Made", 0), 4);
  (void)[Teacher new];
  return chdir("/");
})";

TEST(Run, PrintsTheWorkedExample) {
  const std::string worked = IVARFIT_SOURCE_DIR "/tests/cases/worked/objects";
  const Outcome outcome = run_ivarfit({"run", worked + ".m"});
  EXPECT_EQ(outcome.status, 0);
  const std::regex prefix(R"([-\d]+ [:.\d]+ objects\[\d+:\d+\] )");
  EXPECT_EQ(std::regex_replace(outcome.err, prefix, ""), read_file(worked + ".expected"));
}

TEST(Run, PassesOnFlagsArgumentsInputAndStatus) {
  const Scratch scratch;
  const std::string source = scratch.write("a folder/echo.m", R"(
    #include <stdio.h>
    int main(int count, char **words) {
      printf("%d %c %s|%s|%s", __has_feature(objc_arc), getchar(), words[1], words[2], words[3]);
      return STATUS;
    })");
  const Outcome arc = run_ivarfit({"run", source, "-DSTATUS=7", "--", "--trace", "two words", "--"}, "x");
  EXPECT_EQ(arc.out, "1 x --trace|two words|--");
  EXPECT_EQ(arc.status, 7);
  const Outcome manual = run_ivarfit({"run", "-fno-objc-arc", "-D", "STATUS=0", "-framework", "Foundation",
                                      source, "-lobjc", "--", "a", "b", "c"},
                                     "y");
  EXPECT_EQ(manual.out + manual.err, "0 y a|b|c");
}

TEST(Run, ReportsASignalAsAShellDoesAndLeavesNoFiles) {
  const Scratch temporary;
  const Outcome outcome = run({"env", "TMPDIR=" + temporary.path(), ivarfit_program(), "run", "-"},
                              "#include <signal.h>\nint main(void) { raise(SIGKILL); }");
  EXPECT_EQ(outcome.status, 128 + 9);
  EXPECT_THAT(outcome.err, HasSubstr("stopped by signal 9"));
  EXPECT_TRUE(std::filesystem::is_empty(temporary.path()));
}

TEST(Run, ACompileErrorIsClangsOwn) {
  const Outcome outcome = run_ivarfit({"run", "-"}, "int main(void) { return absent; }");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("1:25: error: use of undeclared identifier 'absent'"));
}

TEST(Run, TheRestOfFoundationIsAnErrorThatSaysSo) {
  for (const std::string use :
       {"[NSMutableSet set]", "[NSThread new]", "[NSDate class]", "@\"a\".uppercaseString"}) {
    const Outcome outcome = run_ivarfit(
        {"run", "-"}, "#import <Foundation/Foundation.h>\nint main(void) { NSLog(@\"%@\", " + use + "); }");
    EXPECT_EQ(outcome.status, 1) << use;
    EXPECT_THAT(outcome.err, HasSubstr("not part of ivarfit's Foundation")) << use;
  }
}

TEST(Run, RefusesAWrongCall) {
  const Scratch scratch;
  const std::string source = scratch.write("main.m", "int main(void) {}");
  const std::vector<std::pair<std::vector<std::string>, std::string>> calls{
      {{"run"}, "needs a source file"},
      {{"cc"}, "needs files"},
      {{"run", source, "--heap"}, "--heap needs a value"},
      {{"run", "--heap", source, source}, "looks like source"},
      {{"run", source, "--heap", scratch.path("absent/heap.txt")}, "cannot write"},
      {{"run", source, "--allocator=slab"}, "slab"},
      {{"run", source, "-c"}, "use `ivarfit cc`"},
      {{"cc", source, "-framework", "UIKit"}, "no UIKit framework"},
  };
  for (const auto& [call, message] : calls) {
    const Outcome outcome = run_ivarfit(call);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(read_file(source), "int main(void) {}");
}

TEST(Run, TracesEachAllocation) {
  const std::string trace = run_ivarfit({"run", "--trace", "-"}, three_objects).err;
  const std::regex fast(
      "alloc Teacher: unaligned 33 -> aligned 40 -> fast path -> request 48 -> bucket 48 at 0x\\w+ -> isa "
      "0x01\\w{14}\n");
  EXPECT_EQ(std::distance(std::sregex_iterator(trace.begin(), trace.end(), fast), {}), 3) << trace;
  EXPECT_THAT(
      trace, HasSubstr("Made: unaligned 33 -> aligned 40 + 4 extra -> slow path -> request 44 -> bucket 48"));
}

TEST(Run, WritesLiveObjectsInHeapsColumns) {
  const Scratch scratch;
  const std::string source = scratch.write("school.m", three_objects);
  const Outcome outcome =
      run({"env", "-C", scratch.path(), ivarfit_program(), "run", source, "--heap=heap.txt"});
  EXPECT_EQ(outcome.err, "");
  const std::string report = read_file(scratch.path("heap.txt"));
  EXPECT_THAT(report, ContainsRegex("COUNT +BYTES +AVG +CLASS_NAME +TYPE +BINARY\n"));
  EXPECT_THAT(report, ContainsRegex("\n +2 +96 +48.0 +Teacher +ObjC +school\n"));
  EXPECT_THAT(report, ContainsRegex("\n +1 +48 +48.0 +Made +ObjC +<unknown>\n"));
  EXPECT_THAT(report, ContainsRegex("SLACK.*\n +16 +8.0 +Teacher\n"));
  EXPECT_THAT(report, Not(HasSubstr("NSObject")));
  const Json listed = ivarfit_json({"list", source, "--counts", scratch.path("heap.txt")});
  EXPECT_EQ(listed["types"].named("Teacher")["count"].number(), 2);
}

TEST(Run, DumpsTheViewThatDecodeGives) {
  const Scratch scratch;
  const std::string source = scratch.write("Point.m", R"(
    #import <Foundation/Foundation.h>
    @interface Point : NSObject { @public char tag; double x; int y; float z; short w; } @end
    @implementation Point @end
    int main(void) {
      Point *point = [Point new];
      point->tag = 'p', point->x = 0.25, point->y = -3, point->z = 1.5, point->w = 9;
      ivarfit_dump(point);
    })");
  const std::string live = run_ivarfit({"run", source}).out;
  const std::string decoded = run_ivarfit({"decode", source, "--type", "Point"}, live).out;
  // Only the runtime knows the class's name from its address.
  const auto after_isa = [](const std::string& view) { return view.substr(view.find("extra_rc")); };
  EXPECT_EQ(after_isa(decoded), after_isa(live));
}

TEST(Cc, CompilesAndLinksInStepsWithoutWarnings) {
  const Scratch scratch;
  const std::string library = scratch.write("library.mm", R"(
    #import <Foundation/Foundation.h>
    #include <string>
    @interface Greeter : NSObject { std::string text; } @end
    @implementation Greeter
    - (NSString *)description { return @((text += "hello").c_str()); }
    @end
    extern "C" void greet() { @autoreleasepool { puts([[Greeter new] description].UTF8String); } })");
  // The host is plain C with the system's malloc, and meets the runtime only through dlopen.
  const std::string host = scratch.write("host.c", R"(
    #include <dlfcn.h>
    int main(int count, char **words) { ((void (*)(void))dlsym(dlopen(words[1], RTLD_NOW), "greet"))(); })");
  const std::string object = scratch.path("library.o");
  const std::string shared = scratch.path("library.so");
  EXPECT_EQ(run_ivarfit({"cc", "-fobjc-arc", "-c", library, "-o", object}).err, "");
  EXPECT_EQ(run_ivarfit({"cc", "-shared", object, "-o", shared}).err, "");
  output_of({llvm_tool("clang"), host, "-o", scratch.path("host")});
  EXPECT_EQ(output_of({scratch.path("host"), shared}), "hello\n");
}

TEST(Cc, SaysWhenThereIsNoRuntime) {
  const Scratch scratch;
  std::filesystem::create_directory(scratch.path("bin"));
  std::filesystem::copy_file(ivarfit_program(), scratch.path("bin/ivarfit"));
  const Outcome outcome = run({scratch.path("bin/ivarfit"), "cc", "main.m"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("has no object runtime"));
}

TEST(RunInterrupted, WhileCompilingLeavesNoTemporaryFile) {
  const test::Scratch scratch;
  std::filesystem::create_directory(scratch.path("tmp"));
  test::output_of({"mkfifo", scratch.path("never.h")});
  const std::string source = scratch.write("waits.m", "#include \"never.h\"\n");
  const test::Outcome outcome = test::run({"env", "TMPDIR=" + scratch.path("tmp"), "timeout", "-s", "INT",
                                           "1", test::ivarfit_program(), "run", source});
  EXPECT_EQ(outcome.status, 124);
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path("tmp")));
}

TEST(RunFromStandardInput, PrintsNoWarning) {
  const test::Outcome outcome = test::run_ivarfit({"run", "-"}, "int main(void) { return 3; }");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace ivarfit::test
