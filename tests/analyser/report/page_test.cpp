#include "support/browser.h"
#include "support/helpers.h"

namespace ivarfit::test {
namespace {

class PageTest : public ::testing::Test {
 protected:
  void open(std::vector<std::string> arguments, std::string_view fragment = {}) {
    const std::string page = scratch_.path(fmt::format("page{}.html", ++pages_));
    arguments.insert(arguments.end(), {"--format", "html", "-o", page});
    ASSERT_LT(run_ivarfit(arguments).status, 2);
    browser_.open(page + std::string(fragment), 1440);
  }

  /// The text of each element that matches, joined by "|".
  std::string texts(std::string_view selector) {
    return browser_.evaluate(fmt::format(
        "[...document.querySelectorAll('{}')].map(element => element.textContent).join('|')", selector));
  }

  std::string rows() { return texts("#rows .row > :first-child"); }
  std::string chosen() { return texts("[aria-selected=true] > :first-child"); }
  std::string focused() {
    return browser_.evaluate("document.activeElement.id || document.activeElement.textContent");
  }

  void check_search_sorting_and_keys() {
    EXPECT_EQ(rows(), "Pupil|Teacher|Room|Bell");
    browser_.press("/");
    browser_.type("teach");
    EXPECT_EQ(rows(), "Pupil|Teacher") << "a superclass's name matches";
    browser_.type("er salary");
    EXPECT_EQ(rows(), "Teacher") << "a field's name matches";
    EXPECT_EQ(texts("#matches"), "1 of 4");
    browser_.type("z");
    EXPECT_EQ(texts("#detail"), "No type matches the search.");
    browser_.press("Escape");

    browser_.press("Enter");
    browser_.press("End");
    browser_.press("ArrowUp");
    EXPECT_EQ(chosen(), "Room");
    EXPECT_THAT(texts("#detail h2"), HasSubstr("Room : NSObject"));
    browser_.press("Enter");
    EXPECT_EQ(focused(), "detail");
    browser_.press("Escape");
    browser_.press("Tab");
    EXPECT_EQ(focused(), "Type");
    browser_.press("Enter");
    EXPECT_EQ(rows(), "Bell|Pupil|Room|Teacher");
    browser_.press("Enter");
    EXPECT_EQ(rows(), "Teacher|Room|Pupil|Bell");
    browser_.click("#columns > :nth-child(3) button");
    EXPECT_EQ(texts("[aria-sort=descending]"), "Bucket");
    EXPECT_EQ(texts("#rows .row > :nth-child(3)"), "112|48|32|16");
  }

  void check_grids() {
    browser_.click("#rows .row:nth-child(2)");
    EXPECT_EQ(texts(".panel h3"), "Todaysize 40 · malloc_size 48|Advisedsize 32 · malloc_size 32");
    EXPECT_EQ(texts(".panel:first-child .span b"), "isa|hole|name|salary|tail padding|allocator slack");
    EXPECT_EQ(texts(".panel:first-child .edge"), "the 32-byte bucket ends|its 48-byte bucket ends");
    EXPECT_EQ(texts(".panel:first-child .captions span"), "8a|32z");
    EXPECT_EQ(browser_.evaluate("document.querySelector('.span.hole').style.gridColumn"), "9 / span 56");
    EXPECT_EQ(browser_.evaluate("new Set(['hole', 'padding', 'slack'].map(look => "
                                "getComputedStyle(document.querySelector(`.span.${look}`)).backgroundImage."
                                "replace(/rgba?\\(.*?\\)/g, ''))).size"),
              "3")
        << "each kind of gap has its own pattern, colour aside";
  }

  void check_themes() {
    const auto background = [this] {
      return browser_.evaluate("getComputedStyle(document.body).backgroundColor");
    };
    const std::string light = background();
    browser_.prefer_colour_scheme("dark");
    browser_.await("document.documentElement.className", "dark");
    EXPECT_NE(background(), light);
    browser_.click("#theme");
    EXPECT_EQ(background(), light);
  }

  Scratch scratch_;
  Chromium browser_;
  int pages_ = 0;
};

TEST_F(PageTest, ListsSearchesSortsAndCompares) {
  const std::string others = "@interface Pupil : Teacher @end @implementation Pupil { id marks[8]; } @end\n" +
                             class_with("Room", "id a, b;");
  const std::string source = scratch_.write(
      "School.m", with_foundation(class_with("Teacher", "char a; id name; long salary; char z;") + others +
                                  class_with("Bell", "")));
  open({"list", source});
  check_search_sorting_and_keys();
  check_grids();
  check_themes();

  open({"show", source, "--type", "Pupil", "--type", "Room"}, "#Room");
  EXPECT_EQ(chosen(), "Room");

  open({"diff",
        scratch_.write("Old.m",
                       with_foundation(class_with("Teacher", "char a; id name; long salary;") + others)),
        source},
       "#Teacher");
  EXPECT_EQ(texts("#figures .bad dd"), "Failed");
  EXPECT_EQ(texts("#rows .badge"), "grew|grew|added");
  EXPECT_EQ(texts(".panel h3"), "Oldsize 32 · malloc_size 32|Newsize 40 · malloc_size 48");
  EXPECT_EQ(texts(".captions .changed b"), "z");
}

TEST_F(PageTest, KeepsNamesAsTextAndDrawsFewOfManyRows) {
  const std::string name = "Map<int, a|b></script><!--<b id=bold>{{data}}";
  std::string report = fmt::format(
      R"({{"schema": 1, "types": [{{"name": "{0}", "kind": "struct", "size": 1000000, "fields": [{{"name": "{0}", "type": "{0}", "offset": 0, "size": 1000000}}]}})",
      name);
  for (int index = 1; index < 30'000; ++index)
    report += fmt::format(
        R"(,{{"name": "Type{:05}", "kind": "struct", "size": 8, "fields": [{{"name": "f", "offset": 0, "size": 8}}]}})",
        index);
  open({"list", scratch_.write("big.json", report + "]}")});
  EXPECT_EQ(chosen(), name);
  EXPECT_EQ(texts("#bold"), "");
  EXPECT_EQ(texts("#matches"), "30,000 types");
  browser_.press("/");
  browser_.press("Enter");
  browser_.press("End");
  EXPECT_EQ(chosen(), "Type29999");
  browser_.press("Home");
  EXPECT_LT(std::stoi(browser_.evaluate("document.querySelectorAll('*').length")), 2000);
  browser_.press("/");
  browser_.type("12345");
  EXPECT_EQ(rows(), "Type12345");
}

TEST_F(PageTest, DrawsSwiftSystemClassesAndTheHeap) {
  const std::string swift = scratch_.write("Shop.swift", "enum Step { case far(Int), near(Int8), none }");
  const std::string objc = scratch_.write(
      "Badge.m",
      "#import <UIKit/UIKit.h>\n@interface Badge : UIView @end @implementation Badge { id a; } @end\n");
  open({"list", swift, objc, "--counts",
        scratch_.write("counts.csv", "class,count\nBadge,4000000\nGhost,7\n")},
       "#Step");
  EXPECT_EQ(texts(".case .span"), "8 bytes|tag||1 byte|7 unused|tag||8 unused|tag|");
  EXPECT_THAT(texts(".edge"), HasSubstr("stride 16"));
  EXPECT_THAT(texts("#notices"), HasSubstr("7 Ghost"));
  EXPECT_THAT(texts("#figures dd"), ::testing::ContainsRegex("~[0-9.]+ GB"));
  browser_.click("a.tile");
  EXPECT_THAT(texts(".span.system"), ::testing::ContainsRegex("UIViewestimated at [0-9]+ bytes, from"));

  const std::string family = class_with("Base", "char a; id b; char c; id d; char e; id f;") +
                             "@interface Leaf : Base @end @implementation Leaf { id g; } @end\n";
  open({"list", scratch_.write("Doubts.m",
                               with_foundation(family + class_with("Vague", "char a; Missing m; id b;")))},
       "#Vague");
  EXPECT_EQ(texts(".span.unknown b"), "m · size unknown");
  EXPECT_THAT(texts(".offset"), ::testing::EndsWith("|?|?"));
  EXPECT_EQ(texts("#rows .row > :nth-child(5)"), "↑16|16|–");
}

}  // namespace
}  // namespace ivarfit::test
