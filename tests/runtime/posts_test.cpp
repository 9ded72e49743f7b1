// `ivarfit run` on programs as posts print them.
#include <gmock/gmock.h>

#include <regex>

#include "support/process.h"

namespace ivarfit::test {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

const std::filesystem::path posts_folder = IVARFIT_SOURCE_DIR "/tests/cases/posts";

std::vector<std::string> post_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(posts_folder)) {
    if (entry.path().extension() == ".m") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

/// Without NSLog's prefix, or the addresses that change from run to run.
std::string steady(const std::string& output) {
  const std::string lines = std::regex_replace(output, std::regex(R"([-\d]+ [:.\d]+ \S+\[\d+:\d+\] )"), "");
  return std::regex_replace(lines, std::regex(R"(0x[0-9a-f]{9,12}\b)"), "ADDRESS");
}

class Post : public testing::TestWithParam<std::string> {};

TEST_P(Post, RunsUnmodifiedAndSaysWhatWasSupplied) {
  const std::string stem = posts_folder / GetParam();
  const Outcome outcome = run_ivarfit({"run", stem + ".m"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(steady(outcome.err), read_file(stem + ".expected"));
}

INSTANTIATE_TEST_SUITE_P(All, Post, testing::ValuesIn(post_names()), [](const auto& each) {
  return std::regex_replace(each.param, std::regex("-"), "_");
});

TEST(Fragment, AnErrorKeepsItsPlaceAndPointsToShow) {
  const Scratch scratch;
  const std::string source =
      scratch.write("a \"post\".m", "int a = 1;\nstruct S { int b; };\n  a = absent;\n");
  const Outcome outcome = run_ivarfit({"run", source});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr(source + ":3:7: error: use of undeclared identifier 'absent'"));
  EXPECT_THAT(outcome.err, HasSubstr("`ivarfit show " + source + "`"));
}

TEST(Fragment, ComesFromStandardInputToo) {
  const Outcome outcome =
      run_ivarfit({"run", "-"}, R"(id d; if (1) d = @{@1: @2}; printf("%lu", [d count]);)");
  EXPECT_EQ(outcome.out, "1");
}

TEST(Fragment, AMissingClassOrSettingIsNeverMadeUp) {
  for (const char* text :
       {"#import \"Person.h\"\nNSLog(@\"%zu\", class_getInstanceSize([Person class]));",
        "#import \"Config.h\"\n#if WIDE\nlong a;\n#else\nint a;\n#endif\nNSLog(@\"%zu\", sizeof a);"}) {
    const Outcome outcome = run_ivarfit({"run", "-"}, text);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(".h' file not found"));
  }
}

TEST(AppTemplate, ItsOwnFilesAreUsedWhereTheyExist) {
  const Scratch scratch;
  scratch.write("Base.h", "#import <UIKit/UIKit.h>\n@interface Base : UIViewController\n@end\n");
  scratch.write("Home.h", "#import \"Base.h\"\n@interface Home : Base\n@property long taps;\n@end\n");
  const std::string home = scratch.write("Home.m", R"(#import "Home.h"
    @implementation Base @end
    @implementation Home
    - (void)viewDidAppear:(BOOL)animated { printf("%ld", ++self.taps); }
    @end)");
  const std::string main = scratch.write("main.m", R"(#import "AppDelegate.h"
    int main(int argc, char **argv) { return UIApplicationMain(argc, argv, nil, @"AppDelegate"); })");
  const Outcome outcome = run_ivarfit({"run", "-framework", "UIKit", main, home});
  EXPECT_EQ(outcome.out, "1") << outcome.err;
  EXPECT_THAT(outcome.err, Not(HasSubstr("main()")));
}

TEST(AppTemplate, AWholeProgramSeesNoUIKit) {
  const Outcome outcome = run_ivarfit({"run", "-"}, R"(#import <Foundation/Foundation.h>
    @interface UIView : NSObject @end
    @implementation UIView @end
    #if !__has_include(<UIKit/UIKit.h>)
    int main(void) { return 4; }
    #endif)");
  EXPECT_EQ(outcome.status, 4);
  EXPECT_EQ(outcome.err, "");
}

TEST(CannotRun, IsPointedToShow) {
  const Scratch scratch;
  for (const auto& [name, text] :
       {std::pair{"Person.swift", "class Person { var age = 18 }"},
        std::pair{"Person.m", "@interface Person : NSObject { long age; } @end"}}) {
    const std::string source = scratch.write(name, text);
    const Outcome outcome = run_ivarfit({"run", source});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("`ivarfit show " + source + "`"));
    EXPECT_THAT(run_ivarfit({"show", source}).out, HasSubstr("class_getInstanceSize"));
  }
  EXPECT_THAT(run_ivarfit({"run", "-"}, "[[NSObject new] release];").err, HasSubstr("needs -fno-objc-arc"));
  EXPECT_THAT(run_ivarfit({"run", "-"}, "abort();").err, EndsWith("without running it\n"));
}

}  // namespace
}  // namespace ivarfit::test
