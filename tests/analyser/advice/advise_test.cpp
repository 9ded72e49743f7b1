#include "support/clang_sizes.h"
#include "support/helpers.h"

namespace ivarfit::test {
namespace {

std::vector<Json> advice_for(std::string_view source, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"advise", "-"});
  return ivarfit_json(flags, with_foundation(source))["advice"].items();
}

/// A project that Clang can compile too.
class SmallProject {
 public:
  SmallProject() {
    scratch.write(
        "sdk/Foundation/Foundation.h",
        "typedef _Bool BOOL;\n__attribute__((objc_root_class)) @interface NSObject { Class isa; } @end\n");
  }

  void write(const std::string& name, std::string_view text) {
    const std::string path = scratch.write("project/" + name, with_foundation(text));
    if (name.ends_with(".m") && std::ranges::count(sources, path) == 0) sources.push_back(path);
  }

  [[nodiscard]] std::vector<Json> advice() const {
    return ivarfit_json({"advise", scratch.path("project")})["advice"].items();
  }
  [[nodiscard]] std::map<std::string, std::uint64_t> sizes() const {
    return sizes_by_clang(sources, scratch.path("sdk"));
  }

  Scratch scratch;
  std::vector<std::string> sources;
};

TEST(Advise, ReordersWithOneMoveAndGivesBothSavings) {
  const std::vector<Json> advice = advice_for(class_with("A", "char a; id b[17]; char c;"), {"--all"});
  ASSERT_EQ(advice.size(), 1U);
  EXPECT_EQ(advice[0]["rule"].text(), "reorder");
  EXPECT_EQ(advice[0]["advised_size"].number(), 152);
  EXPECT_THAT(texts_of(advice[0]["steps"]), ElementsAre("put b after c in @implementation"));

  const Json drops = advice_for(class_with("A", "char a; id b[16]; char c;")).at(0);
  EXPECT_EQ(drops["malloc_size"].number(), 160);
  EXPECT_EQ(drops["saving_nano"].number(), 16);
  EXPECT_EQ(drops["saving_xzone"].number(), 0);
}

TEST(Advise, KeepsQuietUnlessABucketDrops) {
  EXPECT_THAT(advice_for(class_with("A", "char a; id b; char c;")), IsEmpty());
  EXPECT_THAT(advice_for(class_with("A", "char a; id b[16]; char c;"), {"--allocator", "xzone"}), IsEmpty());
  EXPECT_EQ(
      run_ivarfit({"advise", "-", "--strict"}, with_foundation(class_with("A", "char a; id b; char c;")))
          .status,
      0);
  EXPECT_EQ(
      run_ivarfit({"advise", "-", "--strict"}, with_foundation(class_with("A", "char a; id b, c; char d;")))
          .status,
      1);
  EXPECT_EQ(run_ivarfit({"advise", "-"}, with_foundation(class_with("A", "char a; id b, c; char d;"))).status,
            0);
}

TEST(Advise, DeclaresAnIvarWhereClangSortsBadly) {
  const std::string interface =
      "typedef struct { char c[15]; } Odd;\n"
      "@interface A : NSObject\n@property char small;\n@property id p;\n@property Odd odd;\n@end\n";
  SmallProject project;
  project.write("A.m", interface + "@implementation A\n@end\n");
  const Json advice = project.advice().at(0);
  EXPECT_EQ(advice["rule"].text(), "declare-ivars");
  EXPECT_THAT(texts_of(advice["steps"]), ElementsAre("declare _p first in @implementation"));
  EXPECT_EQ(project.sizes().at("A"), 39U);
  project.write("A.m", interface + "@implementation A { id _p; }\n@end\n");
  EXPECT_EQ(project.sizes().at("A"), 32U);
  EXPECT_EQ(advice["advised_size"].number(), 32);
  EXPECT_THAT(project.advice(), IsEmpty());
}

TEST(Advise, ClosesTheHoleThatTheSlideLeaves) {
  SmallProject project;
  project.write("Base.h", "@interface Base : NSObject @end\n@interface Sub : Base @end\n");
  const std::string base = "#import \"Base.h\"\n@implementation Base { char a; } @end\n";
  const std::string sub = "#import \"Base.h\"\n@implementation Sub { char b; id c, d; } @end\n";
  project.write("Base.m", base);
  project.write("Sub.m", sub);
  const Json advice = project.advice().at(0);
  EXPECT_EQ(advice["rule"].text(), "close-slide");
  EXPECT_EQ(static_cast<std::uint64_t>(advice["size"].number()), project.sizes().at("Sub"));
  project.write("Base.m", base + sub);
  project.write("Sub.m", "");
  EXPECT_EQ(static_cast<std::uint64_t>(advice["advised_size"].number()), project.sizes().at("Sub"));
  EXPECT_EQ(advice["saving_nano"].number(), 16);
}

TEST(Advise, PacksAndNarrowsWithTheirCosts) {
  const std::vector<Json> advice = advice_for(R"(
      typedef NS_ENUM(NSInteger, Mode) { Off, On };
      typedef NS_ENUM(NSInteger, Code) { Low = -1, High = 200 };
      @interface A : NSObject
      @property(nonatomic) BOOL a, b, c, d, e, f, g, h, i, j, k, l, m, n, o;
      @property BOOL shared;
      @property(nonatomic) Mode mode;
      @property(nonatomic) Code code;
      @end
      @implementation A @end)");
  ASSERT_EQ(advice.size(), 2U);
  EXPECT_EQ(advice[0]["rule"].text(), "narrow-enums");
  EXPECT_EQ(advice[0]["advised_malloc_size"].number(), 32);
  EXPECT_THAT(texts_of(advice[0]["steps"]).at(0),
              HasSubstr("_mode (Mode) in 1 byte and _code (Code) in 2 bytes"));
  EXPECT_EQ(advice[1]["rule"].text(), "pack-booleans");
  EXPECT_EQ(advice[1]["advised_malloc_size"].number(), 16);
  EXPECT_THAT(advice[1]["costs"].dump(), HasSubstr("accessors written by hand"));
  EXPECT_THAT(advice[1]["costs"].dump(), HasSubstr("_shared would need a lock to stay atomic"));
}

TEST(Advise, CountsWhatOnlyASubclassGains) {
  const Json advice = advice_for(class_with("A", "char a; id b; char c;") +
                                 "@interface B : A @end @implementation B { id d; } @end")
                          .at(0);
  EXPECT_EQ(advice["name"].text(), "A");
  EXPECT_EQ(advice["saving_nano"].number(), 0);
  EXPECT_EQ(advice["subclasses"].named("B")["saving_nano"].number(), 16);
}

TEST(Advise, NeverHarmsASubclassThatSeesTheHeader) {
  SmallProject project;
  const auto declare = [&project](std::string_view ivars) {
    project.write(
        "Base.h",
        fmt::format("@interface Base : NSObject {{ {} }} @end\n@interface Sub : Base @end\n", ivars));
  };
  project.write("Base.m", "#import \"Base.h\"\n@implementation Base { char hidden; } @end\n");
  project.write(
      "Sub.m",
      "#import \"Base.h\"\n@implementation Sub { short e; char f __attribute__((aligned(16))); } @end\n");
  // Today e lands just past the hidden byte. In any better order it lands on it, and Sub slides by 16.
  declare("char a, c; id b;");
  const std::map<std::string, std::uint64_t> reordered = project.sizes();
  declare("char a; id b; char c;");
  const std::map<std::string, std::uint64_t> today = project.sizes();
  ASSERT_LT(reordered.at("Base"), today.at("Base"));
  ASSERT_GT(reordered.at("Sub"), today.at("Sub"));
  const Json advice =
      ivarfit_json({"advise", project.scratch.path("project"), "--all", "--type", "Base"})["advice"];
  EXPECT_THAT(advice.items(), IsEmpty());
  std::filesystem::remove(project.sources.back());
  EXPECT_THAT(
      ivarfit_json({"advise", project.scratch.path("project"), "--all", "--type", "Base"})["advice"].items(),
      Not(IsEmpty()));
}

TEST(Advise, GivesNoTotalUnderAnUnknownBase) {
  const std::string source =
      "#import <UIKit/UIKit.h>\n@interface V : UIView @end @implementation V { char a; id b; char c; id d; "
      "char e; } @end";
  // No size is known for UIView on a 32-bit target.
  EXPECT_THAT(advice_for(source, {"--arch", "armv7"}), IsEmpty());
  const Json advice = advice_for(source, {"--all"}).at(0);
  EXPECT_TRUE(advice["saving_nano"].is_null());
  EXPECT_EQ(advice["bytes_over_base"].number(), 33);
  EXPECT_EQ(advice["advised_bytes_over_base"].number(), 24);
  EXPECT_EQ(advice_for(source, {"--base", "UIView=480"}).at(0)["advised_malloc_size"].number(), 512);
}

TEST(Advise, LeavesBasesAndAFlexibleArrayInPlace) {
  const Json derived =
      advice_for("struct B { virtual void f(); }; struct D : B { char a; double b, c; char d; };",
                 {"-x", "objective-c++"})
          .at(0);
  EXPECT_EQ(derived["advised_size"].number(), 32);
  const Json open = advice_for("struct S { char a; double b; char c; long rest[]; };").at(0);
  EXPECT_EQ(texts_of(open["order"]).back(), "rest");
  EXPECT_EQ(open["advised_size"].number(), 16);
}

TEST(Advise, SaysOfABinaryOnlyWhatItsAuthorCouldDo) {
  SmallProject project;
  project.write("A.m", class_with("A", "char a; id b, c; char d;"));
  const std::string object = project.scratch.path("A.o");
  output_of({llvm_tool("clang"), "-target", "arm64-apple-ios15", "-I", project.scratch.path("sdk"), "-c",
             project.sources[0], "-o", object});
  const std::string text = run_ivarfit({"advise", object}).out;
  EXPECT_THAT(text, HasSubstr("Its author could reorder: malloc_size 48 → 32"));
  EXPECT_THAT(text, Not(HasSubstr("--fix")));
  EXPECT_THAT(run_ivarfit({"advise", object, "--fix"}).out, HasSubstr("it was read from a binary"));
}

TEST(Advise, RanksByLiveBytes) {
  const Scratch scratch;
  const std::string source =
      class_with("Rare", "char a; id b; char c; id d; char e; id f; char g; id h; char i;") +
      class_with("Common", "char a; id b, c; char d;");
  EXPECT_EQ(advice_for(source).at(0)["name"].text(), "Rare");
  const Json first =
      advice_for(source, {"--counts", scratch.write("counts.csv", "Rare,2\nCommon,1000\n")}).at(0);
  EXPECT_EQ(first["name"].text(), "Common");
  EXPECT_EQ(first["live_saving"].number(), 16000);
}

}  // namespace
}  // namespace ivarfit::test
