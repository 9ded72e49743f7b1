#include "checkout.h"

namespace ivarfit::test {
namespace {

const std::string conditional_ivars = R"(
  char always;
  #if DEBUG
  long debugging;
  #endif
  #if EXTRA
  long extra[2];
  #endif
  #if __IPHONE_OS_VERSION_MIN_REQUIRED >= 160000
  long modern[4];
  #endif
)";

/// An app that depends on Kit, and its tests.
std::map<std::string, std::string> app_with_kit() {
  const std::string keys = "dependencies = (N);";
  return {{"App.xcodeproj/project.pbxproj",
           pbxproj({{.files = {"Feed.m", "Row.swift"},
                     .settings =
                         "GCC_PREPROCESSOR_DEFINITIONS = EXTRA; SWIFT_ACTIVE_COMPILATION_CONDITIONS = WIDE;",
                     .keys = keys},
                    {.name = "Kit", .files = {"Point.swift"}, .product = "framework"},
                    {.name = "AppTests", .files = {"Mock.m"}, .product = "bundle.unit-test"}},
                   "IPHONEOS_DEPLOYMENT_TARGET = 16.0;", "N = {target = Kit; };")},
          {"Feed.m", with_foundation(class_with("Feed", conditional_ivars))},
          {"Mock.m", with_foundation(class_with("Mock", "char bytes[500];"))},
          {"Point.swift", "public struct Point { var x, y: Double }"},
          {"Row.swift",
           "import Kit\nstruct Row {\n var at: Point\n#if WIDE\n var more: Int\n#endif\n#if DEBUG\n var log: "
           "Int\n#endif\n}"}};
}

Json listed_in(const Checkout& checkout, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"list", ".", "--format", "json"});
  const Outcome outcome = run_in(checkout.path(), flags);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return Json::parse(outcome.out);
}

TEST(ProjectSettings, SettleConditionsAndYieldToFlags) {
  const Checkout checkout(app_with_kit());
  const Json report = listed_in(checkout);
  for (const auto& [name, size] : {std::pair("Feed", 64), std::pair("App.Row", 24)}) {
    EXPECT_EQ(report["types"].named(name)["size"].number(), size);
    EXPECT_EQ(report["types"].named(name)["certainty"].text(), "exact");
    EXPECT_EQ(report["types"].named(name)["module"].text(), "App");
  }
  EXPECT_EQ(report["builds"].items().front()["deployment_target"].text(), "16.0");
  const Json flagged = listed_in(checkout, {"-U", "EXTRA", "-D", "DEBUG"})["types"];
  EXPECT_EQ(flagged.named("Feed")["size"].number(), 56);
  EXPECT_EQ(flagged.named("App.Row")["size"].number(), 32);
}

TEST(ProjectSettings, AMissingXcconfigKeepsTheDoubt) {
  const Checkout checkout(
      {{"App.xcodeproj/project.pbxproj",
        pbxproj({{"App", {"Feed.m"}, "", "Pods/Pods-App.release.xcconfig"}})},
       {"Feed.m", with_foundation(class_with("Feed", "\n#if DEBUG\nlong log;\n#endif\n"))}});
  const Json report = listed_in(checkout);
  EXPECT_EQ(report["types"].named("Feed")["certainty"].text(), "assumed");
  EXPECT_THAT(report["notes"].dump(), HasSubstr("pod install"));
}

TEST(ProjectSettings, TargetAndConfigurationAreFlagsAndSettings) {
  const Checkout checkout(app_with_kit());
  EXPECT_THAT(names_in(listed_in(checkout, {"--target", "App"})["types"]), ElementsAre("Feed", "App.Row"));
  EXPECT_THAT(run_in(checkout.path(), {"list", ".", "--target", "AppTest"}).err,
              HasSubstr("did you mean 'AppTests'"));
  EXPECT_THAT(run_in(checkout.path(), {"list", ".", "--configuration", "Beta"}).err,
              HasSubstr("Debug and Release"));
  checkout.write(".ivarfit.yml", "target: Kit\nconfiguration: Debug\n");
  const Json report = listed_in(checkout);
  EXPECT_THAT(names_in(report["types"]), ElementsAre("Kit.Point"));
  EXPECT_EQ(report["builds"].items().front()["configuration"].text(), "Debug");
}

TEST(Modules, EveryFormatGroupsThemAndASavedReportKeepsThem) {
  const Checkout checkout(app_with_kit());
  const Json report = listed_in(checkout, {"--group-by", "module"});
  EXPECT_THAT(names_in(report["modules"]), ElementsAre("App", "Kit", "AppTests"));
  EXPECT_EQ(report["modules"].named("App")["bytes"].number(), 64 + 24);
  EXPECT_EQ(names_in(report["types"]).front(), "Mock");

  const std::string saved = checkout.write(".saved/report.json", report.dump());
  for (const auto& [format, grouped, plain] : std::vector<std::array<std::string, 3>>{
           {"text", "AppTests (tests)", "In test targets:"},
           {"markdown", "| Kit | 1 | 1 | 0 | 0 | 16 |", "Read with the Release settings of App.xcodeproj"},
           {"csv", "AppTests,true,Mock,1,1", ",AppTests,AppTests,Release,true"},
           {"html", "By module", "Read with the Release settings of App.xcodeproj"}}) {
    EXPECT_THAT(run_ivarfit({"list", saved, "--format", format, "--group-by", "module"}).out,
                HasSubstr(grouped));
    EXPECT_THAT(run_ivarfit({"list", saved, "--format", format}).out, HasSubstr(plain));
  }
}

TEST(Modules, ALongListOpensWithThem) {
  auto files = app_with_kit();
  for (int index = 0; index < 200; ++index)
    files["Point.swift"] += fmt::format("\nstruct S{} {{ var a: Int }}", index);
  const Checkout checkout(files);
  EXPECT_THAT(run_in(checkout.path(), {"list", "."}).out, ::testing::StartsWith("Modules:"));
  EXPECT_THAT(run_in(checkout.path(), {"list", ".", "--sort", "size"}).out, ::testing::StartsWith("type "));
}

}  // namespace
}  // namespace ivarfit::test
