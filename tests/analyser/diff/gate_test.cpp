// What keeps the gate quiet.
#include "support/helpers.h"

namespace ivarfit::test {
namespace {

std::string view_with(std::string_view ivars) {
  return fmt::format("#import <UIKit/UIKit.h>\n@interface V : UIView {{ {} }} @end @implementation V @end\n",
                     ivars);
}

class GateTest : public testing::Test {
 protected:
  Outcome compare(std::string_view before, std::string_view after,
                  std::vector<std::string> options = {}) const {
    options.insert(options.begin(), {"diff", scratch_.write("old/A.m", with_foundation(before)),
                                     scratch_.write("new/A.m", with_foundation(after))});
    return run_ivarfit(options);
  }

  Scratch scratch_;
};

TEST_F(GateTest, FailsOnWhatItIsToldTo) {
  const std::string small = class_with("A", "id a;");
  const std::string large = class_with("A", "id a, b;");
  EXPECT_EQ(compare(small, large).status, 1);
  const Outcome reported = compare(small, large, {"--fail-on", "budget", "--format", "markdown"});
  EXPECT_EQ(reported.status, 0);
  EXPECT_THAT(reported.out,
              testing::AllOf(HasSubstr("Passed: 1 type grew; only a budget fails"), HasSubstr("#### Grew")));
  EXPECT_EQ(compare(small, large, {"--fail-on", "budget", "--budget", "A=16"}).status, 1);
  EXPECT_EQ(compare(small, large, {"--fail-on", "never", "--budget", "A=16"}).status, 0);
  EXPECT_THAT(compare(small, large, {"--fail-on", "size"}).err,
              HasSubstr("choose from growth, budget, never"));
}

TEST_F(GateTest, ABudgetCanBeOnLiveBytes) {
  const std::string heap = scratch_.write("heap.txt", "1000 16000 16.0 A  ObjC  App\n");
  const auto with = [&](const std::string& budget) {
    return compare(class_with("A", "id a;"), class_with("A", "id a, b;"),
                   {"--fail-on", "budget", "--counts", heap, "--live-budget", budget});
  };
  EXPECT_EQ(with("A=32000").status, 0);
  const Outcome over = with("A=20000");
  EXPECT_EQ(over.status, 1);
  EXPECT_THAT(over.out, HasSubstr("32.0 KB live, over its budget of 20.0 KB"));
  EXPECT_THAT(compare("", "", {"--live-budget", "A=1M"}).err, HasSubstr("needs counts"));
}

TEST_F(GateTest, GrowthThatNoBaseCanTurnIntoSizePasses) {
  EXPECT_EQ(compare(view_with("id a; BOOL x;"), view_with("id a; BOOL x, y;")).status, 0);
  // With no pointer to align them, the second byte can cross into the next word.
  EXPECT_EQ(compare(view_with("BOOL x;"), view_with("BOOL x, y;")).status, 1);
  const Outcome grown = compare(view_with("id a;"), view_with("id a; BOOL x;"));
  EXPECT_EQ(grown.status, 1);
  EXPECT_THAT(grown.out, HasSubstr("estimated for iOS 26 under xzone: 448 → 448, at no cost"));
}

TEST_F(GateTest, SaysWhatAChangeCostsUnderBothAllocators) {
  const std::string before = class_with("A", "id a[17];");
  const std::string after = class_with("A", "id a[19];");
  EXPECT_THAT(
      compare(before, after).out,
      testing::AllOf(HasSubstr("144 → 160"), HasSubstr("on iOS 26 under xzone: 160 → 160, at no cost")));
  EXPECT_THAT(compare(before, after, {"--os-version", "17"}).out, Not(HasSubstr("xzone")));
  EXPECT_EQ(compare(before, after, {"--os-version", "26"}).status, 0);
}

TEST_F(GateTest, PairsARenamedTypeWithItsOldSelf) {
  const std::string before = class_with("Old", "id title, date;") + class_with("Gone", "id a;");
  const std::string after =
      class_with("New", "id title, date; char place[9];") + class_with("Fresh", "id a;");
  const Json changes = Json::parse(compare(before, after, {"--format", "json"}).out)["changes"];
  EXPECT_THAT(names_in(changes), ElementsAre("New", "Fresh", "Gone"));
  EXPECT_EQ(changes.named("New")["old_name"].text(), "Old");
  EXPECT_EQ(changes.named("New")["growth"].number(), 16);
  const std::string twins = class_with("One", "id title, date;") + class_with("Two", "id title, date;");
  EXPECT_EQ(Json::parse(compare(before, twins, {"--format", "json"}).out)["totals"]["added"].number(), 2);
}

TEST_F(GateTest, NamesWhatCouldNotBeRead) {
  scratch_.write("old/A.m", with_foundation(class_with("A", "id a;")));
  scratch_.write("new/A.m", with_foundation(class_with("A", "id a;")));
  scratch_.write("new/Broken.m", std::string(64, '\0'));
  for (const char* format : {"text", "markdown", "sarif"})
    EXPECT_THAT(run_ivarfit({"diff", scratch_.path("old"), scratch_.path("new"), "--format", format}).out,
                HasSubstr("Broken.m"))
        << format;
}

TEST_F(GateTest, SarifHasWhatGitHubRequires) {
  const Json sarif =
      Json::parse(
          compare(class_with("A", "id a;"), class_with("A", "id a, b;"), {"--format", "sarif"}).out)["runs"]
          .items()
          .at(0);
  for (const Json& rule : sarif["tool"]["driver"]["rules"].items()) {
    EXPECT_THAT(rule["fullDescription"]["text"].text(), Not(IsEmpty()));
    EXPECT_THAT(rule["help"]["text"].text(), HasSubstr("ivarfit"));
  }
  const Json region = sarif["results"].items().at(0)["locations"].items().at(0)["physicalLocation"]["region"];
  EXPECT_EQ(region["endLine"].number(), 2);
  EXPECT_GT(region["endColumn"].number(), region["startColumn"].number());
}

TEST(Init, WritesSettingsThatWorkAndOverwritesNothing) {
  const Scratch scratch;
  for (const char* folder : {"App", "Pods/Lib", "AppTests", "ios/ThirdParty"})
    scratch.write(fmt::format("{}/A.m", folder),
                  with_foundation(class_with(
                      std::string(folder, 3) + std::to_string(std::string(folder).size()), "id a;")));
  ASSERT_EQ(run_in(scratch.path(), {"init", "--github", "--action", "team/ivarfit@v1"}).status, 0);
  const Json report = Json::parse(run_in(scratch.path(), {"list", ".", "--format", "json"}).out);
  EXPECT_THAT(names_in(report["types"]), ElementsAre("App3"));
  EXPECT_EQ(report["os_version"].number(), 26);
  EXPECT_THAT(read_file(scratch.path(".ivarfit.yml")), HasSubstr("\nfail_on: budget\n"));
  EXPECT_THAT(read_file(scratch.path(".github/workflows/ivarfit.yml")), HasSubstr("uses: team/ivarfit@v1\n"));

  scratch.write(".ivarfit.yml", "tolerance: 16\n");
  EXPECT_THAT(run_in(scratch.path(), {"init"}).out, HasSubstr("Kept .ivarfit.yml"));
  EXPECT_EQ(read_file(scratch.path(".ivarfit.yml")), "tolerance: 16\n");
  EXPECT_EQ(run_in(scratch.path(), {"init", "--github", "--action", "a/b@c\nrun: x"}).status, 2);
}

}  // namespace
}  // namespace ivarfit::test
