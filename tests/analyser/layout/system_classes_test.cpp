#include "layout/system/system_classes.h"

#include "layout/system/releases.h"
#include "support/helpers.h"

namespace ivarfit::test {
namespace {

constexpr std::string_view views = R"(#import <UIKit/UIKit.h>
  @interface Badge : UIView { int a; id b; char c; } @end @implementation Badge @end
  @interface Star : Badge { id d; } @end @implementation Star @end)";

TEST(SystemClasses, AreReadOrCarriedOverFromTheNearestRelease) {
  const auto figures = [](std::string_view name, std::uint32_t release, Target target = {}) {
    const auto found = system_class_size(name, target, release);
    return found ? fmt::format("{} ± {}", found->size, found->plus_or_minus) : "none";
  };
  EXPECT_EQ(figures("UIView", 17), "400 ± 8");
  EXPECT_EQ(figures("NSView", 26, {.platform = Platform::macos}), "544 ± 72");
  // In iOS 17 it added 1,160 bytes to UIScrollView, which has 2,152 in iOS 26.
  EXPECT_EQ(figures("UITableView", 26), "3312 ± 152");
  EXPECT_EQ(figures("UIView", 2, {.platform = Platform::visionos}), "408 ± 56");
  EXPECT_EQ(figures("NSView", 18), "560 ± 40");
  // The Mac's own, which added 216 bytes to NSView in macOS 14.
  EXPECT_EQ(figures("WKWebView", 26, {.platform = Platform::macos}), "760 ± 88");
  EXPECT_EQ(figures("UIView", 15, {.arch = Arch::armv7}), "none");
}

TEST(SystemClasses, EachReleaseHasItsAllocator) {
  using enum Platform;
  const std::vector<std::tuple<Target, OsVersion, std::string_view>> releases{
      {{}, {17}, "nano"},
      {{}, {18}, "xzone"},
      {{}, {18, 3}, "nano-on-xzone"},
      {{}, {26}, "xzone"},
      {{Arch::arm64, macos}, {15}, "nano"},
      {{Arch::arm64, macos}, {26}, "xzone"},
      {{Arch::x86_64, macos}, {26}, "nano"},
      {{Arch::arm64, ios_simulator}, {18}, "nano"},
      {{Arch::arm64, maccatalyst}, {18}, "nano"},
      {{Arch::arm64, tvos}, {26}, "nano"},
      {{Arch::arm64, visionos}, {2}, "xzone"},
      {{Arch::arm64_32, watchos}, {26}, "nano"},
      {{Arch::arm64, watchos}, {26}, "xzone"}};
  for (const auto& [target, version, allocator] : releases)
    EXPECT_EQ(name_of(allocator_of(target, version)), allocator) << target.description() << version.major;
  EXPECT_EQ(ivarfit_json({"malloc-size", "136", "--os-version", "26"})["malloc_size"].number(), 160);
  EXPECT_EQ(ivarfit_json({"malloc-size", "136", "--os-version", "26", "--allocator", "nano"})["malloc_size"]
                .number(),
            144);
  EXPECT_THAT(run_ivarfit({"malloc-size", "8", "--os-version", "19"}).err, HasSubstr("there is no iOS 19"));
  EXPECT_THAT(run_ivarfit({"malloc-size", "8", "--os-version", "new"}).err, HasSubstr("such as 18 or 26"));
}

TEST(SystemClasses, GiveAnEstimateBesideTheReleasedKeys) {
  const Json report = ivarfit_json({"list", "-"}, views);
  const Json star = report["types"].named("Star");
  EXPECT_EQ(report["allocator"].text(), "nano");
  EXPECT_TRUE(star["size"].is_null());
  EXPECT_EQ(star["certainty"].text(), "exact");
  EXPECT_EQ(star["bytes_over_base"].number(), 32);
  EXPECT_EQ(star["estimate"]["os_version"].number(), 26);
  EXPECT_EQ(star["estimate"]["size"].number(), 440);
  EXPECT_EQ(star["estimate"]["plus_or_minus"].number(), 8);
  EXPECT_EQ(star["estimate"]["malloc_size"].number(), 448);
}

TEST(SystemClasses, GiveAnAssumedTotalForAReleaseUnlessABaseIsGiven) {
  const Json star = ivarfit_json({"list", "-", "--os-version", "17"}, views)["types"].named("Star");
  EXPECT_EQ(star["size"].number(), 432);
  EXPECT_EQ(star["certainty"].text(), "assumed");
  EXPECT_THAT(run_ivarfit({"show", "-", "--os-version", "17"}, views).out,
              HasSubstr("432 ± 8 · malloc_size 432 or 448"));
  const Json given =
      ivarfit_json({"list", "-", "--os-version", "17", "--base", "UIView=480"}, views)["types"].named("Star");
  EXPECT_EQ(given["size"].number(), 512);
  EXPECT_EQ(given["certainty"].text(), "exact");
}

TEST(SystemClasses, RankByTheirEstimatesExceptForScripts) {
  const std::string source = std::string(views) + "\n@interface Tag : NSObject @end @implementation Tag @end";
  EXPECT_THAT(run_ivarfit({"list", "-"}, source).out, testing::ContainsRegex("Star .*Badge .*Tag "));
  EXPECT_THAT(run_ivarfit({"list", "-", "--format", "csv"}, source).out,
              testing::ContainsRegex("Tag,.*Star,.*Badge,"));
}

TEST(SystemClasses, KeepTheirColumnsInACsvWithSwift) {
  const Scratch scratch;
  const std::string file =
      scratch.write("A.swift", "import UIKit\nclass V: UIView { var a = 1 }\nstruct S { var a: Int? }");
  EXPECT_THAT(run_ivarfit({"list", file, "--format", "csv"}).out,
              testing::AllOf(HasSubstr(",stride,estimated_size,plus_or_minus,estimated_malloc_size"),
                             HasSubstr(",3,16,,,"), HasSubstr(",2,,416,8,448")));
}

TEST(SystemClasses, AreNotFrozenInASavedReport) {
  const Scratch scratch;
  const std::string saved = scratch.write(
      "r.json", run_ivarfit({"list", "-", "--os-version", "15", "--format", "json"}, views).out);
  EXPECT_EQ(ivarfit_json({"list", saved})["types"].named("Star")["size"].number(), 400);
  EXPECT_EQ(ivarfit_json({"list", saved, "--os-version", "26"})["types"].named("Star")["size"].number(), 440);
}

}  // namespace
}  // namespace ivarfit::test
