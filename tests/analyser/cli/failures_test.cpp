#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "support/process.h"
#include "support/random_source.h"

namespace ivarfit::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(WrongCall, GetsOneLineAndStatus2) {
  const Scratch scratch;
  const std::string source = scratch.write("ok/A.c", "struct Point { int x; };");
  scratch.write("bare/notes.txt", "text");
  const std::vector<std::pair<std::vector<std::string>, std::string>> calls{
      {{}, "no command"},
      {{"shw", source}, "did you mean show?"},
      {{"show"}, "INPUT is required"},
      {{"show", source, "--explian"}, "did you mean --explain?"},
      {{"show", source, "--type", "Piont"}, "did you mean Point?"},
      {{"show", source, "--arch", "mips"}, "choose from arm64"},
      {{"show", source, "--arch", "i386", "--platform", "macos"}, "fragile"},
      {{"show", source, "--format", "sarif"}, "choose from text"},
      {{"show", source, "--base", "UIView"}, "CLASS=BYTES"},
      {{"show", source, "--sdk", scratch.path("none")}, "no such folder"},
      {{"show", source, "-o", scratch.path("none/out.txt")}, "cannot write"},
      {{"show", scratch.path("none.m")}, "No such file"},
      {{"show", scratch.write("empty.m", "\n")}, "empty"},
      {{"show", "-"}, "empty"},
      {{"show", scratch.write("prose.m", "Dear reader, hello.")}, "no class, struct or union"},
      {{"show", scratch.write("picture.png", "\x89PNG\r\n\x1a\n\0\0\0"s)}, "picture.png"},
      {{"list", scratch.path("bare")}, "bare"},
      {{"list", source, "-o", source}, "looks like source"},
      {{"list", source, "-o", scratch.write("libA.a", "!<arch>\n")}, "looks like a binary"},
      {{"list", source, "--base", "UIView=4"}, "isa"},
      {{"list", source, "--exclude", "[a"}, "not closed"},
      {{"list", scratch.write("Kit.tar.gz", "\x1f\x8b\x08")}, "unpack it first"},
      {{"list", source, "-o", scratch.path("out.sarif")}, "no format 'sarif'"},
      {{"list", source, "-U", "*_DEV"}, "only a name's end"},
      {{"list", scratch.path("ok"), "--exclude", "*.c"}, "apart from what is excluded"},
      {{"show", "Teacher"}, "--type"},
      {{"malloc-size", "1.5"}, "whole number"},
      {{"malloc-size", "99999999999999999999"}, "more than"},
      {{"sizeof", "Far"}, "Far"},
      {{"sizeof", "struct far"}, "far"},
      {{"sizeof", "NSObject"}, "NSObject"},
  };
  for (const auto& [arguments, message] : calls) {
    const Outcome outcome = run_ivarfit(arguments);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, testing::MatchesRegex("ivarfit: [^\n]*\n"));
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST(Slips, ArePointedOutAndTheRestIsDone) {
  const Scratch scratch;
  scratch.write("app/A.m", "@interface A : UIView @end @implementation A @end");
  const Outcome outcome =
      run_ivarfit({"list", scratch.path("app"), "--base", "UIVeiw=480", "--base", "NSOperation=240", "-I",
                   scratch.path("none"), "--counts", scratch.write("counts.csv", "A,1\nModle,900\n"), "-o",
                   scratch.path("report.JSON")});
  EXPECT_EQ(outcome.status, 0);
  for (const char* message : {"did you mean UIView?", "none: no such folder", "900 Modle"})
    EXPECT_THAT(outcome.err, HasSubstr(message));
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("NSOperation")));
  EXPECT_EQ(Json::parse(read_file(scratch.path("report.JSON")))["types"].items().size(), 1);
}

TEST(UnreadableInput, IsReportedAfterTheRest) {
  const Scratch scratch;
  const Outcome outcome =
      run_ivarfit({"list", scratch.path("none.m"), scratch.write("A.c", "struct Point { int x; };")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("Point"));
  EXPECT_THAT(outcome.err, HasSubstr("none.m"));
}

class Interrupted : public testing::Test {
 protected:
  /// Runs a bash script in which $0 is ivarfit, $1 a large input and $2 an existing output file.
  Outcome shell(const std::string& script) {
    return run({"bash", "-c", script, ivarfit_program(), input_, output_});
  }

  void expect_output_untouched() {
    EXPECT_EQ(read_file(output_), "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch_.path("out")), {}), 1);
  }

  Scratch scratch_;
  std::string input_ = scratch_.write("records.c", random_records(1, 400));
  std::string output_ = scratch_.write("out/report.txt", "earlier");
};

TEST_F(Interrupted, FullDevice) {
  const Outcome outcome = shell(R"("$0" show "$1" >/dev/full)");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("No space left"));
}

TEST_F(Interrupted, FileThatCannotGrowLeavesTheOldOne) {
  EXPECT_NE(shell(R"(ulimit -f 4; "$0" show "$1" -o "$2")").status, 0);
  expect_output_untouched();
}

TEST_F(Interrupted, ClosedPipeIsQuiet) {
  const Outcome outcome = shell(R"("$0" show "$1" --explain | head -c 6)");
  EXPECT_EQ(outcome.out.size(), 6);
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Interrupted, CtrlCLeavesTheOldFile) {
  std::string endless = "#define M0\n";
  for (int level = 1; level <= 60; ++level)
    endless += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
  scratch_.write("records.c", endless + "M60");
  EXPECT_EQ(shell(R"(timeout --preserve-status -s INT 0.5 "$0" show "$1" -o "$2")").status, 130);
  expect_output_untouched();
}

}  // namespace
}  // namespace ivarfit::test
