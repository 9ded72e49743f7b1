#include "support/helpers.h"

namespace ivarfit::test {
namespace {

class SettingsTest : public ::testing::Test {
 protected:
  SettingsTest() {
    scratch_.write("app/.hidden/Width.h", "typedef char Cell[WIDTH];\n");
    scratch_.write("app/src/V.m",
                   "#import <UIKit/UIKit.h>\n#import <Width.h>\n@interface V : UIView @end @implementation V "
                   "{ Cell cell; } @end\n");
  }

  /// The class's unaligned size, or -1.
  std::int64_t size_from(const std::string& folder, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"list", "--format", "json"});
    const Json type = Json::parse(run_in(scratch_.path(folder), arguments).out)["types"].named("V");
    return type.has("unaligned_size") ? type["unaligned_size"].number() : -1;
  }

  Scratch scratch_;
};

TEST_F(SettingsTest, IsFoundFromTheWorkingFolderOrTheInputAndYieldsToFlags) {
  scratch_.write("app/.ivarfit.yml", "header_paths: [.hidden]\ndefines: [WIDTH=5]\nbases:\n  UIView: 480\n");
  EXPECT_EQ(size_from("app/src", {"V.m"}), 485);
  EXPECT_EQ(size_from("", {"app/src/V.m"}), 485);
  EXPECT_EQ(size_from("app", {"src", "-DWIDTH=7", "--base", "UIView=400"}), 407);
  EXPECT_EQ(size_from("app", {"src", "--no-config"}), -1);
  scratch_.write("other/named.yml",
                 "header_paths: ../app/.hidden\ndefines: {WIDTH: 2}\nbases: [UIView=96]\n");
  EXPECT_EQ(size_from("app", {"src", "--config", "../other/named.yml"}), 98);
}

TEST_F(SettingsTest, ReadsTheFileAsEditorsSaveIt) {
  scratch_.write("app/.ivarfit.yml",
                 "\xEF\xBB\xBF# Ours\r\n---\r\nheader_paths:\r\n- \".hidden/\"  # "
                 "generated\r\n\r\ndefines:\r\n    WIDTH: '5'\r\nignore:\r\n"
                 "bases:\r\n\tUIView: 1,024 bytes  \r\narch: ARM64");
  EXPECT_EQ(size_from("app", {"src"}), 1029);
}

TEST_F(SettingsTest, EachCheckoutOfADiffUsesItsOwnHeaders) {
  scratch_.write("app/.ivarfit.yml", "header_paths: [.hidden]\ndefines: [WIDTH=5]\n");
  std::filesystem::copy(scratch_.path("app"), scratch_.path("base"),
                        std::filesystem::copy_options::recursive);
  scratch_.write("app/.hidden/Width.h", "typedef long Cell[WIDTH];\n");
  EXPECT_THAT(run_in(scratch_.path("app"), {"diff", "../base/src", "src"}).out,
              HasSubstr("UIView + 5 → UIView + 40"));
}

TEST(TwoCheckouts, DoNotShareTheirVendoredCode) {
  const Scratch scratch;
  for (const auto& [checkout, cell] :
       {std::pair("app/", "typedef long Cell[3];"), std::pair("base/", "typedef long Cell;"),
        std::pair("app/inner/", "typedef long Cell;")}) {
    scratch.write(std::string(checkout) + ".vendor/Cell.h", cell);
    scratch.write(std::string(checkout) + "src/A.m", "#import <Cell.h>\n" + class_with("A", "Cell a;"));
  }
  const auto diff = [&](std::string_view folder, std::vector<std::string> words) {
    words.insert(words.begin(), "diff");
    return run_in(scratch.path(folder), words).out;
  };
  for (const char* old : {"../base/src", "inner/src"})
    EXPECT_THAT(diff("app", {old, "src", "-I", ".vendor"}), HasSubstr("16 → 32")) << old;
  EXPECT_THAT(diff("base", {"src", "../app/src", "--with", ".vendor"}), HasSubstr("16 → 32"));
  scratch.write("app/.ivarfit.yml", "header_paths: [.vendor]\n");
  EXPECT_THAT(diff("app", {"../base/src", "src"}), HasSubstr("16 → 32"));
  scratch.write("base/.ivarfit.yml", "header_paths: [.vendor]\n");
  EXPECT_THAT(diff("base", {"src", "../app/src"}), HasSubstr("16 → 32"));
}

TEST_F(SettingsTest, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"arch: arm64\ntolerence: 16\n", ":2: unknown key 'tolerence'; did you mean tolerance?"},
      {"\nbudgets:\n  A: 48\n  B: lots\n", ":4: budgets: 'lots' is not a whole number"},
      {"budgets:\n  A:\n", ":2: budgets: 'A' is not a type and its bytes"},
      {"defines: [-DFEATURE=1]\n", ":1: defines: '-DFEATURE=1' is a compiler's flag; write it without -D"},
      {"undefines:\n  - -UDEBUG\n", ":2: undefines: '-UDEBUG' is a compiler's flag"},
      {"defines: [“FEATURE=1”]\n", ":1: defines: “FEATURE=1” has curly quotes"},
      {"budgets:\n  ‘A*’: 48\n", ":2: budgets: ‘A*’=48 has curly quotes"},
      {"defines: A=2, FEATURE=1\n", ":1: defines: 'A=2, FEATURE=1' is read as one value"},
      {"defines: ['A=2 FEATURE=1']\n", ":1: defines: 'A=2 FEATURE=1' holds several macros"},
      {"defines: DEBUG FEATURE\n", ":1: defines: 'DEBUG FEATURE' is not one macro"},
      {"exclude: Pods, Tests\n", "for several, write [Pods, Tests]"},
      {"exclude:\n  -Pods\n  -Tests\n", "put a space after each item's hyphen"},
      {"exclude:\n  – Pods\n", "start each item with a plain hyphen"},
      {"arch: sparc\n", ":1: arch: unknown architecture"},
      {"arch: [arm64, x86_64]\n", ":1: arch takes one value"},
      {"ignore: A\nignore: B\n", ":2: 'ignore' is given twice"},
      {"ignore:\n  - *Tests\n", ":2: YAML's aliases are not read; put quotes around"},
      {"arch: arm64\nsdk: a: b\n", ":2: not valid YAML"},
      {"ignore: [A, B\narch: arm64\n", "not valid YAML"},
      {"tolerance:16\n", ":1: expected lines of `key: value`"},
      {"tolerance: -5%\n", ":1: tolerance: '-5%' is not a percentage"},
      {"ignore: " + std::string(5000, '['), ":1: "},
      {std::string("a\0", 2), "not UTF-8"}};
  for (const auto& [text, message] : faults) {
    scratch_.write("app/.ivarfit.yml", text);
    const Outcome outcome = run_in(scratch_.path("app"), {"list", "src"});
    EXPECT_EQ(outcome.status, 2) << text;
    EXPECT_THAT(outcome.err, HasSubstr("ivarfit: .ivarfit.yml:"));
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(run_in(scratch_.path("app"), {"list", "src", "--config", "none.yml"}).err,
              HasSubstr("none.yml: No such file"));
}

}  // namespace
}  // namespace ivarfit::test
