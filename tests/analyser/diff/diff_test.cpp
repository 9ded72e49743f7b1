#include "support/helpers.h"

namespace ivarfit::test {
namespace {

class DiffTest : public ::testing::Test {
 protected:
  void write(std::string_view before, std::string_view after) {
    scratch_.write("old/A.m", with_foundation(before));
    scratch_.write("new/A.m", with_foundation(after));
  }

  Outcome diff(std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"diff", "old", "new"});
    return run_in(scratch_.path(), flags);
  }

  Json changes(std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--format", "json"});
    return Json::parse(diff(flags).out)["changes"];
  }

  void write_growth() { write(class_with("A", "id a;"), class_with("A", "id a;\nBOOL added;")); }

  Scratch scratch_;
};

TEST_F(DiffTest, NamesASwiftPropertyAsItIsWritten) {
  scratch_.write("old/A.swift", "class A {}");
  scratch_.write("new/A.swift", "class A { lazy var title = \"\" }");
  EXPECT_THAT(diff().out, HasSubstr("+ lazy var title: String? (16 bytes)"));
}

TEST_F(DiffTest, NamesTheFieldAndTheSubclassesThatItPushes) {
  const std::string subclasses =
      "@interface B : A @end @implementation B @end @interface C : B @end @implementation C @end";
  write(class_with("A", "id a;") + subclasses, class_with("A", "id a; BOOL added;") + subclasses);
  EXPECT_EQ(diff().status, 1);
  EXPECT_THAT(diff().out, HasSubstr("+ BOOL added (1 byte)"));
  const Json all = changes();
  EXPECT_THAT(names_in(all), ElementsAre("A", "B", "C"));
  EXPECT_EQ(all.named("A")["growth"].number(), 16);
  EXPECT_EQ(all.named("A")["fields"].named("added")["change"].text(), "added");
  EXPECT_EQ(all.named("A")["only_inherited"].dump(), "false");
  EXPECT_EQ(all.named("C")["only_inherited"].dump(), "true");
  EXPECT_EQ(all.named("C")["inherited_from"].text(), "A");
}

TEST_F(DiffTest, DoesNotPassMoreFieldsInATypeOfUnknownSize) {
  for (const char* added : {"CGRect b;", "Other b;"}) {
    write(class_with("A", "Far a;"), class_with("A", std::string("Far a; ") + added));
    EXPECT_EQ(diff().status, 1) << added;
    EXPECT_THAT(diff().out, HasSubstr("1 type cannot be checked"));
  }
  write(class_with("A", "Far a;"), class_with("A", "Other a;"));
  EXPECT_EQ(diff().status, 1);
  EXPECT_THAT(diff().out, HasSubstr("~ Other a (was Far)"));
  write(class_with("A", "Far a; id b;"), class_with("A", "Far a;"));
  EXPECT_EQ(diff().status, 0);
  EXPECT_THAT(diff().out, HasSubstr("no type of known size takes more memory"));
}

TEST_F(DiffTest, PassesWhatCostsNothing) {
  write(class_with("Slack", "id a, b;") + class_with("Hole", "char a; id b;") +
            class_with("Less", "id a, b;") + class_with("Gone", "") + class_with("Same", "id a;") +
            class_with("Swap", "id a, b;"),
        class_with("Slack", "id a, b; int c;") + class_with("Hole", "char a, c; id b;") +
            class_with("Less", "int a, b;") + class_with("New", "") + class_with("Same", "id a;") +
            class_with("Swap", "id b, a;"));
  EXPECT_EQ(diff().status, 0);
  const Json all = changes();
  std::vector<std::string> kinds;
  for (const Json& change : all.items())
    kinds.push_back(change["name"].text() + " " + change["change"].text());
  EXPECT_THAT(kinds, ElementsAre("Hole grew_free", "Slack grew_free", "Less shrank", "Swap changed",
                                 "New added", "Gone removed"));
  EXPECT_EQ(all.named("Less")["fields"].named("a")["change"].text(), "resized");
  EXPECT_EQ(all.named("Swap")["fields"].items().size(), 1U);
}

TEST_F(DiffTest, FailsOnOwnBytesUnderAnUnknownBase) {
  const auto view = [](std::string_view ivars) {
    return fmt::format("#import <UIKit/UIKit.h>\n@interface V : UIView @end @implementation V {{ {} }} @end",
                       ivars);
  };
  write(view("id a;"), view("id a; char b;"));
  EXPECT_EQ(diff().status, 1);
  EXPECT_THAT(diff().out, HasSubstr("UIView + 8 → UIView + 9"));
  EXPECT_EQ(diff({"--base", "UIView=480"}).status, 0);
}

TEST_F(DiffTest, DoesNotPassATypeThatStoppedBeingKnown) {
  for (const std::string& after :
       {class_with("A", "Mystery a;"), std::string("@interface A : NSObject @end"),
        std::string("#import <UIKit/UIKit.h>\n@interface A : UIView @end @implementation A @end")}) {
    write(class_with("A", "id a, b;"), after);
    const Outcome outcome = run_in(scratch_.path(), {"diff", "old/A.m", "new/A.m"});
    EXPECT_EQ(outcome.status, 1) << after;
    EXPECT_THAT(outcome.out, HasSubstr("No longer known (1)"));
  }
}

TEST_F(DiffTest, TakesASavedReportAndRefusesAnotherTarget) {
  write_growth();
  const auto against = [this](const std::string& flag, const std::string& value) {
    run_in(scratch_.path(), {"list", "old", "--format", "json", "-o", "base.json", flag, value});
    return run_in(scratch_.path(), {"diff", "base.json", "new"});
  };
  EXPECT_EQ(against("--arch", "arm64").out, diff().out);
  const Outcome other = against("--arch", "x86_64");
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.err, HasSubstr("cannot compare x86_64 iOS Simulator with arm64 iOS"));
  EXPECT_THAT(against("--allocator", "xzone").err, HasSubstr("--allocator"));
  scratch_.write("base.json", "{\"schema\": 1,\n \"types\": [}");
  const Outcome broken = run_in(scratch_.path(), {"diff", "base.json", "new"});
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, HasSubstr("base.json: line 2"));
}

TEST_F(DiffTest, PairsNamesakesByTheirFiles) {
  for (const std::string version : {"old", "new"}) {
    scratch_.write(version + "/ios/a.c", "struct S { char c[100]; };");
    scratch_.write(version + "/mac/a.c", "struct S { char c; };");
  }
  scratch_.write("new/arm/a.c", "struct S { char c[500]; };");
  EXPECT_EQ(diff().status, 0);
  EXPECT_EQ(changes().named("S")["new"]["size"].number(), 500);
}

TEST_F(DiffTest, ObeysBudgetsToleranceAndIgnores) {
  write_growth();
  const auto status_with = [this](std::string_view settings, const std::vector<std::string>& flags = {}) {
    scratch_.write(".ivarfit.yml", settings);
    return diff(flags).status;
  };
  EXPECT_EQ(status_with(""), 1);
  EXPECT_EQ(status_with("tolerance: 16"), 0);
  EXPECT_EQ(status_with("tolerance: 15"), 1);
  EXPECT_EQ(status_with("tolerance: 100%"), 0);
  EXPECT_EQ(status_with("tolerance: 99.5 %"), 1);
  EXPECT_EQ(status_with("tolerance: 16", {"--tolerance", "0"}), 1);
  EXPECT_EQ(status_with("ignore: ['A*']"), 0);
  EXPECT_EQ(status_with("ignore: A", {"--no-config"}), 1);
  EXPECT_EQ(status_with("budgets: {A: 32}"), 0);
  EXPECT_EQ(status_with("budgets: {A: 16}\ntolerance: 64"), 1);
  EXPECT_EQ(status_with("budgets:\n  '*': 16\n  A: 32"), 0);
  EXPECT_EQ(status_with("budgets: {A: 16}", {"--budget", "A=32"}), 0);
  EXPECT_EQ(status_with("budgets: {A: 16}"), 1);
  EXPECT_THAT(run_in(scratch_.path(), {"diff", "new", "new"}).out, HasSubstr("over its budget of 16"));
  EXPECT_THAT(diff({"--budget", "Typo=8"}).err, HasSubstr("the budget for 'Typo' matches no type"));
}

TEST_F(DiffTest, RanksByLiveBytes) {
  write(class_with("Rare", "id a;") + class_with("Common", "id a;"),
        class_with("Rare", "id a[9];") + class_with("Common", "id a, b;"));
  EXPECT_THAT(names_in(changes()), ElementsAre("Rare", "Common"));
  const Json counted = changes({"--counts", scratch_.write("counts.csv", "Rare,1\nCommon,500\n")});
  EXPECT_THAT(names_in(counted), ElementsAre("Common", "Rare"));
  EXPECT_EQ(counted.named("Common")["live_growth"].number(), 8000);
}

TEST_F(DiffTest, PointsXcodeAndSarifAtTheField) {
  write_growth();
  const std::string path = std::filesystem::canonical(scratch_.path("new/A.m"));
  EXPECT_EQ(diff({"--format", "xcode"}).out,
            path + ":3:6: warning: A: grew, 16 → 32; + BOOL added (1 byte) (growth)\n");
  const Json sarif = Json::parse(diff({"--format", "sarif"}).out);
  EXPECT_EQ(sarif["version"].text(), "2.1.0");
  const Json run = sarif["runs"].items().at(0);
  const Json result = run["results"].items().at(0);
  EXPECT_EQ(run["tool"]["driver"]["rules"]
                .items()
                .at(static_cast<std::size_t>(result["ruleIndex"].number()))["id"]
                .text(),
            "growth");
  const Json place = result["locations"].items().at(0)["physicalLocation"];
  EXPECT_EQ(place["artifactLocation"]["uri"].text(), "new/A.m");
  EXPECT_EQ(place["region"]["startLine"].number(), 3);
}

TEST_F(DiffTest, KeepsNamesAsTextAndFitsAComment) {
  const auto report = [](int size, int types) {
    std::string items;
    for (int index = 0; index < types; ++index) {
      items += fmt::format(R"({}{{"name": "=Map<a|b, \"@c\">{}{}", "kind": "struct", "size": {}}})",
                           index == 0 ? "" : ",", index, std::string(index == 0 ? 0 : 900, 'x'), size);
    }
    return fmt::format(R"({{"schema": 1, "types": [{}]}})", items);
  };
  scratch_.write("old", report(16, 300));
  scratch_.write("new", report(32, 300));
  const std::string markdown = diff({"--format", "markdown"}).out;
  EXPECT_THAT(markdown, HasSubstr("| =Map&lt;a\\|b, \"@&#8203;c\"&gt;0 | 16 → 32 | +16 |"));
  EXPECT_THAT(markdown, HasSubstr("more are left out"));
  EXPECT_LT(markdown.size(), 65536U);
  EXPECT_THAT(diff({"--format", "csv"}).out, HasSubstr("\n\"'=Map<a|b, \"\"@c\"\">0\",grew,grew,16,32,16,"));
}

}  // namespace
}  // namespace ivarfit::test
