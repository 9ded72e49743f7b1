#include <regex>

#include "checkout.h"

namespace ivarfit::test {
namespace {

constexpr const char* app_project = "App.xcodeproj/project.pbxproj";

TEST(XcodeProject, LayersSettingsAsXcodeDoes) {
  struct Case {
    const char* xcconfig;
    const char* target;
    const char* macros;
  };
  for (const auto& [xcconfig, target, macros] : std::vector<Case>{
           {"", "", "P=1"},
           {"", "GCC_PREPROCESSOR_DEFINITIONS = T;", "T"},
           {"", R"x(GCC_PREPROCESSOR_DEFINITIONS = ("$(inherited)", "T='a b'");)x", "P=1 T=a b"},
           {"", R"x(OTHER_CFLAGS = "-D A -DB=2";)x", "P=1 A B=2"},
           {"GCC_PREPROCESSOR_DEFINITIONS = X ${inherited}; // Y", "", "X P=1"},
           {"GCC_PREPROCESSOR_DEFINITIONS = X\r\nGCC_PREPROCESSOR_DEFINITIONS = "
            "$(GCC_PREPROCESSOR_DEFINITIONS) \\\r\n Y",
            "", "X Y"},
           {"OTHER_CFLAGS[sdk=iphoneos*][config=Release] = -DA\nOTHER_CFLAGS[sdk=macosx*,arch=*] = -DB", "",
            "P=1 A"},
           {"", R"x("OTHER_CFLAGS[arch=arm64]" = "$(inherited) -DB"; OTHER_CFLAGS = "-DA";)x", "P=1 A B"},
           {"F_Release = -DA\nOTHER_CFLAGS = $(F_$(CONFIGURATION)) $(G_$(CONFIGURATION))", "", "P=1 A"},
           {"OTHER_CFLAGS = -D$(TARGET_NAME:upper) -D$(NONE:default=B) -D$LATE", "LATE = C;", "P=1 APP B C"},
           {"#include \"../Base.xcconfig\"\n#include? \"Local.xcconfig\"", "", "P=1 BASE"},
           {"#include \"App.xcconfig\"", "", "P=1"},
           {"OTHER_CFLAGS = -DPORT=$(PORT) -I$(BUILT_PRODUCTS_DIR) -isystem $(OBJROOT)/a", "", "P=1 ?PORT"},
           {"OTHER_CFLAGS = $(FROM_CI)", "", "P=1 ..."},
           {"#include \"Pods/Pods-App.release.xcconfig\"", "", "P=1 ..."},
           {"#include \"Pods/Pods-App.release.xcconfig\"",
            R"(GCC_PREPROCESSOR_DEFINITIONS = T; OTHER_CFLAGS = "";)", "T"},
           {"#include \"Secrets.xcconfig\"", "", "?NS_BLOCK_ASSERTIONS ?__OPTIMIZE_SIZE__ ?__OPTIMIZE__ ..."},
       }) {
    const Checkout checkout({{app_project, pbxproj({{"App", {"A.m"}, target, "Config/App.xcconfig"}},
                                                   "GCC_PREPROCESSOR_DEFINITIONS = \"P=1\";")},
                             {"Config/App.xcconfig", xcconfig},
                             {"Base.xcconfig", "OTHER_CFLAGS=-DBASE"},
                             {"A.m", ""}});
    EXPECT_EQ(macros_of(checkout.build("A.m")), macros) << xcconfig << target;
  }
}

TEST(XcodeProject, GivesEachFileItsSettings) {
  const Checkout checkout(
      {{app_project, pbxproj({{"My App", {"src/a.M", "B.mm|-fno-objc-arc -DOLD", "C.swift"}, R"x(
    IPHONEOS_DEPLOYMENT_TARGET = 16.4; CLANG_ENABLE_OBJC_ARC = YES; CLANG_CXX_LANGUAGE_STANDARD = "gnu++17";
    GCC_PREFIX_HEADER = "$(SRCROOT)/Support/My Prefix.pch"; OTHER_CPLUSPLUSFLAGS = "-DCXX";
    HEADER_SEARCH_PATHS = ("\"$(SRCROOT)/Third Party\"", "$(SDKROOT_OF_CI)/include", "Vendor/**");
    SWIFT_ACTIVE_COMPILATION_CONDITIONS = STORE; OTHER_SWIFT_FLAGS = "-Xcc -DNOT_SWIFT -D BETA";
    SWIFT_OBJC_BRIDGING_HEADER = Bridge.h;)x"}})},
       {"Src/A.m", ""},
       {"B.mm", ""},
       {"C.swift", ""}});
  const std::string root = real_path(checkout.path());
  const project::FileBuild build = checkout.build("Src/A.m");
  EXPECT_EQ(build.module, "My_App");
  EXPECT_EQ(build.c_family.deployment_target.getAsString(), "16.4");
  EXPECT_EQ(build.c_family.arc, true);
  EXPECT_EQ(build.c_family.cxx_standard, "gnu++17");
  EXPECT_THAT(build.c_family.forced_includes, ElementsAre(root + "/Support/My Prefix.pch"));
  EXPECT_THAT(build.c_family.include_folders, ElementsAre(root + "/Third Party"));
  EXPECT_THAT(checkout.build("B.mm").c_family.flags, ElementsAre("-Os", "-DCXX", "-fno-objc-arc", "-DOLD"));
  EXPECT_THAT(checkout.build("C.swift").swift.conditions, ElementsAre("STORE", "BETA"));
  EXPECT_EQ(checkout.build("C.swift").swift.bridging_header, root + "/Bridge.h");
  EXPECT_EQ(macros_of(checkout.build("Src/A.m", {"Debug"})), "DEBUG=1");
}

TEST(XcodeProject, TakesTheConfigurationThatStandsForRelease) {
  std::string text = pbxproj({{"App", {"A.m"}}});
  text = std::regex_replace(text, std::regex("name = Release"), "name = Deployment");
  text = std::regex_replace(text, std::regex("Name = Release"), "Name = Debug");
  EXPECT_EQ(Checkout({{app_project, text}, {"A.m", ""}}).map().used.at(0).configuration, "Deployment");
}

TEST(XcodeProject, FollowsSynchronizedFoldersAndTheirExceptions) {
  const Checkout checkout({{app_project, pbxproj({{.keys = "fileSystemSynchronizedGroups = (Y);"},
                                                  {.name = "Share", .product = "app-extension"}},
                                                 "", R"(
    Y = {isa = PBXFileSystemSynchronizedRootGroup; path = Code; sourceTree = "<group>"; exceptions = (E1, E2); };
    E1 = {target = App; membershipExceptions = (Share/S.m, Old.m);
          additionalCompilerFlagsByRelativePath = {Deep/A.m = "-DOWN"; }; };
    E2 = {target = Share; membershipExceptions = (Share/S.m, Deep/A.m); };)",
                                                 "Y, ")},
                           {"Code/Deep/A.m", ""},
                           {"Code/Old.m", ""},
                           {"Code/Share/S.h", ""},
                           {"Code/Share/S.m", ""}});
  EXPECT_EQ(checkout.targets(), "A.m=App S.h=Share S.m=Share");
  EXPECT_EQ(macros_of(checkout.build("Code/Deep/A.m")), "OWN");
  EXPECT_EQ(checkout.targets({.targets = {"Share"}}), "A.m=Share S.h=Share S.m=Share");
}

TEST(XcodeProject, ChoosesOnePlatformAndOneTargetForEachFile) {
  const Checkout checkout({{app_project, pbxproj({{"Tests", {"Both.m", "T.m"}, "", "", "bundle.unit-test"},
                                                  {"Mac", {"Both.m", "Mac.m"}, "SDKROOT = macosx;"},
                                                  {"Phone", {"Both.m"}}})},
                           {"Both.m", ""},
                           {"Loose/L.m", ""},
                           {"Mac.m", ""},
                           {"T.m", ""}});
  EXPECT_EQ(checkout.targets(), "Both.m=Phone Mac.m=Mac T.m=Tests");
  EXPECT_TRUE(checkout.build("T.m").is_test);
  EXPECT_EQ(checkout.map().platform, Platform::ios);
  EXPECT_EQ(checkout.build("Mac.m").platform, Platform::macos);
  EXPECT_EQ(checkout.build("Mac.m", {}, {.platform = Platform::ios}).platform, Platform::ios);
  EXPECT_EQ(checkout.build("Both.m", {}, {.platform = Platform::macos}).target, "Mac");
  EXPECT_EQ(checkout.map({.targets = {"Mac"}}).platform, Platform::macos);
  EXPECT_EQ(checkout.map({.targets = {"Mac"}}).unneeded_files.size(), 1);
}

TEST(XcodeProject, PrefersTheLibrarysProjectToAnExamples) {
  const Checkout checkout(
      {{"Example/Demo.xcodeproj/project.pbxproj", pbxproj({{"Demo", {"../Kit/K.m", "D.m"}}})},
       {"Kit.xcodeproj/project.pbxproj", pbxproj({{"Kit", {"Kit/K.m"}, "", "", "framework"}})},
       {"Xcode/Tool.xcodeproj/project.pbxproj", pbxproj({{"Tool", {"../Tool/T.m"}}})},
       {"Example/D.m", ""},
       {"Kit/K.m", ""},
       {"Tool/T.m", ""}});
  EXPECT_EQ(checkout.targets(), "D.m=Demo K.m=Kit T.m=Tool");
}

TEST(XcodeProject, OneThatCannotBeFollowedGivesANote) {
  const auto with_settings = [](const std::string& settings) {
    return pbxproj({{"App", {"A.m"}, settings}});
  };
  std::string doubling = "OTHER_CFLAGS = \"$(V40)\"; V0 = x;";
  for (int level = 1; level <= 40; ++level)
    doubling += fmt::format("V{0} = \"$(V{1})$(V{1})\";", level, level - 1);
  for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
           {"{\n a = b;\n<<<<<<< HEAD\n", "line 3 has a merge conflict"},
           {"{ a = \"b; }", "a closing quote"},
           {"<?xml version=\"1.0\"?>", "not in Xcode's own format"},
           {"{}", "describes no project"},
           {std::string(100000, '('), "nests more than 100 deep"},
           {with_settings(R"x(OTHER_CFLAGS = "$(A)"; A = "$(B)"; B = "$(A)";)x"), "nests more than 100 deep"},
           {with_settings(doubling), "expands to more than 1 MiB"},
       }) {
    const project::BuildMap builds = Checkout({{app_project, text}, {"A.m", ""}}).map();
    EXPECT_THAT(builds.files, IsEmpty());
    ASSERT_EQ(builds.notes.size(), 1) << reason;
    EXPECT_THAT(builds.notes.front().text, HasSubstr(reason));
  }
}

}  // namespace
}  // namespace ivarfit::test
