// The figures here are what swiftc 6.0.3 gives for each type, before and after the advised change.
#include "support/helpers.h"

namespace ivarfit::test {
namespace {

Json last_advice_for(std::string_view source, std::vector<std::string> flags = {}) {
  const Scratch scratch;
  flags.insert(flags.begin(), {"advise", scratch.write("A.swift", source)});
  const std::vector<Json> advice = ivarfit_json(flags)["advice"].items();
  return advice.empty() ? Json::parse("null") : advice.back();
}

TEST(SwiftAdvice, LaysEachSuggestionOutAgain) {
  struct Case {
    std::string_view source;
    std::string_view rule;
    std::string_view key;
    std::int64_t before;
    std::int64_t after;
    std::string_view cost;
  };
  const std::vector<Case> cases{
      {"final class A { var a = true; var b = 1; var c = true }", "reorder", "malloc_size", 48, 32,
       "Codable"},
      {"struct A { var a: Bool; var b: Int; var c: Bool }", "reorder", "stride", 24, 16, "memberwise"},
      {"struct A { var a: Int?; var b: Double?; var c: Int? }", "pack-optionals", "stride", 48, 32,
       "computed property"},
      {"struct A { var a: String; var b: Int; var c: Bool }", "fit-existential", "stride", 32, 24, "32 bits"},
      {"enum A { case none, small(Int), large(String, String, String) }", "indirect-case", "stride", 56, 16,
       "64 bytes"},
      {"struct A { var a: Int; var b, c, d, e, f, g, h, i, j: Bool }", "pack-booleans", "stride", 24, 16,
       "OptionSet"},
  };
  for (const auto& [source, rule, key, before, after, cost] : cases) {
    SCOPED_TRACE(source);
    const Json advice = last_advice_for(source);
    EXPECT_EQ(advice["rule"].text(), rule);
    EXPECT_EQ(advice[std::string(key)].number(), before);
    EXPECT_EQ(advice["advised_" + std::string(key)].number(), after);
    EXPECT_THAT(advice["costs"].dump(), HasSubstr(cost));
  }
}

TEST(SwiftAdvice, KeepsQuietWhereNothingIsGained) {
  for (const std::string_view source : {"struct A { var a: Int; var b: Bool }", "struct A { var a: Int? }",
                                        "enum A { case a(String, String), b(String, String), c }"})
    EXPECT_EQ(last_advice_for(source).dump(), "null") << source;
}

TEST(SwiftAdvice, SaysWhenAnExistentialNeedsNoBox) {
  const Json advice = last_advice_for("struct A { var a: Bool; var b: String; var c: Bool }");
  EXPECT_EQ(advice["malloc_size"].dump(), "null");
  EXPECT_EQ(advice["box_malloc_size"].number(), 48);
  EXPECT_EQ(advice["advised_box_malloc_size"].dump(), "null");
}

std::string view_with(std::string_view ivars) {
  return fmt::format("#import <UIKit/UIKit.h>\n@interface A : UIView @end @implementation A {{ {} }} @end\n",
                     ivars);
}

TEST(EstimateAdvice, PromisesABucketOnlyIfItHoldsOverTheWholeRange) {
  const std::string sixteen = view_with("char a; id b; char c; id d; char e; id f; char g;");
  const Json advice = ivarfit_json({"advise", "-"}, sixteen)["advice"].items().at(0);
  EXPECT_EQ(advice["malloc_size"].dump(), "null");
  const std::int64_t likely =
      advice["estimate"]["size"].number() - advice["bytes_over_base"].number() / 8 * 8;
  const std::int64_t spread = advice["estimate"]["plus_or_minus"].number();
  for (std::int64_t base = likely - 8 - spread; base <= likely + spread; base += 8) {
    const Json exact =
        ivarfit_json({"advise", "-", "--base", fmt::format("UIView={}", base)}, sixteen)["advice"].items().at(
            0);
    EXPECT_GE(exact["saving_nano"].number(), advice["estimate"]["saving_nano"].number());
  }
  EXPECT_EQ(advice["estimate"]["saving_nano"].number(), 16);
}

}  // namespace
}  // namespace ivarfit::test
