#include <filesystem>

#include "support/toolchain.h"

namespace ivarfit::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Bundles : public BinaryTest {
 protected:
  std::string write_xcframework(const std::string& folder) const {
    const std::string code = class_of_ivars("Kit", "long a;");
    library(code, folder + "/ios-arm64/Kit.framework/Kit");
    fat({library(code, ".objects/a", intel_simulator), library(code, ".objects/b", arm_simulator)},
        folder + "/ios-arm64_x86_64-simulator/Kit.framework/Kit");
    const std::string mac = folder + "/a-macos/Kit.framework";
    library(code, mac + "/Versions/A/Kit", intel_mac);
    std::filesystem::create_symlink("A", scratch_.path(mac + "/Versions/Current"));
    std::filesystem::create_symlink("Versions/Current/Kit", scratch_.path(mac + "/Kit"));
    scratch_.write(folder + "/ios-arm64/Kit.framework/Headers/Kit.h", "struct InHeader { int a; };");
    scratch_.write(folder + "/ios-arm64/Kit.framework/._Kit", "\xcf\xfa\xed\xfe and no more");
    return scratch_.path(folder);
  }

  void write_app(const std::string& folder) const {
    library("@interface Base : NSObject @end " + class_of_ivars("Main", "int b;", "Base"), folder + "/Shop");
    library(class_of_ivars("Base", "long a[2];"), folder + "/Frameworks/Base.framework/Base");
    library(class_of_ivars("Widget", ""), folder + "/PlugIns/Widget.appex/Widget");
    library(class_of_ivars("Face", ""), folder + "/Watch/Face.app/Face", watch);
    scratch_.write(folder + "/Assets.car", "BOMStore");
  }
};

std::string target_of(const Json& report) { return report["arch"].text() + " " + report["platform"].text(); }

TEST_F(Bundles, OneSliceIsReadAndNamed) {
  const std::string kit = write_xcframework("Kit.xcframework");
  for (const std::string& path : {kit, zip("Kit.xcframework", "Kit.zip")}) {
    const Json report = ivarfit_json({"list", path});
    EXPECT_EQ(target_of(report), "arm64 ios");
    EXPECT_THAT(listed_names(report), ElementsAre("Kit"));
    EXPECT_THAT(run_ivarfit({"list", path}).err, HasSubstr("read arm64 iOS; "));
  }
  EXPECT_EQ(target_of(ivarfit_json({"list", kit, "--arch", "x86_64"})), "x86_64 ios-simulator");
  EXPECT_EQ(target_of(ivarfit_json({"list", kit, "--platform", "ios-simulator"})), "arm64 ios-simulator");

  const Json mac = ivarfit_json({"list", kit, "--platform", "macos"});
  EXPECT_EQ(target_of(mac), "x86_64 macos");
  EXPECT_THAT(listed_names(mac), ElementsAre("Kit"));
  EXPECT_THAT(mac["types"].named("Kit")["image"].text(), testing::EndsWith("Versions/A/Kit"));

  expect_refusal(run_ivarfit({"list", kit, "--arch", "armv7"}),
                 {"no slice for armv7", "x86_64 macOS", "arm64 iOS,", "arm64 iOS Simulator"});
  expect_refusal(run_ivarfit({"list", kit, "--platform", "tvos"}), {"no slice for tvos"});
}

TEST_F(Bundles, WithoutArm64TheFirstSliceIsRead) {
  const std::string code = class_of_ivars("A", "long a;");
  const std::string both = fat({archive({compile_text(code, "1/a.o", old_iphone)}, "1.a"),
                                archive({compile_text(code, "2/a.o", old_simulator)}, "2.a")},
                               "both.a");
  const std::string first = output_of({llvm_tool("llvm-lipo"), "-archs", both});
  EXPECT_EQ(ivarfit_json({"list", both})["arch"].text(), first.substr(0, first.find(' ')));
  EXPECT_EQ(ivarfit_json({"list", both, "--arch", "armv7"})["types"].named("A")["size"].number(), 8);
}

TEST_F(Bundles, SeveralInputsAreReadForATargetThatAllHave) {
  const std::string kit = write_xcframework("Kit.xcframework");
  const std::string tool = library(class_of_ivars("Tool", ""), "tool.dylib", intel_mac);
  const Json report = ivarfit_json({"list", kit, tool});
  EXPECT_EQ(target_of(report), "x86_64 macos");
  EXPECT_THAT(listed_names(report), ElementsAre("Kit", "Tool"));

  const Outcome clash = run_ivarfit({"list", tool, library(class_of_ivars("Phone", ""), "phone.dylib")});
  EXPECT_EQ(clash.status, 2);
  EXPECT_THAT(clash.out, HasSubstr("Phone"));
  EXPECT_THAT(clash.err, HasSubstr("tool.dylib: it has no slice for arm64 iOS, only x86_64 macOS"));
}

TEST_F(Bundles, AnAppIsReadWithItsFrameworksAndPlugIns) {
  write_app("Payload/Shop.app");
  const std::string ipa = zip("Payload", "Shop.ipa");
  std::filesystem::create_directories(scratch_.path("Shop.xcarchive/Products"));
  std::filesystem::rename(scratch_.path("Payload"), scratch_.path("Shop.xcarchive/Products/Applications"));
  std::filesystem::create_directory(scratch_.path("export"));
  std::filesystem::copy(ipa, scratch_.path("export"));

  for (const std::string& path : {ipa, scratch_.path("Shop.xcarchive"), scratch_.path("export"),
                                  zip("export", "artifacts.zip"), std::string("-")}) {
    const Json report = ivarfit_json({"list", path}, read_file(ipa));
    EXPECT_THAT(listed_names(report), ElementsAre("Base", "Main", "Widget")) << path;
    EXPECT_EQ(report["types"].named("Main")["size"].number(), 32);
    EXPECT_THAT(report["notes"].dump(), HasSubstr("Face.app/Face: no slice for arm64 iOS"));
  }
  EXPECT_THAT(listed_names(ivarfit_json({"list", ipa, "--platform", "watchos"})), ElementsAre("Face"));
}

TEST_F(Bundles, ABuildFolderCountsEachClassOnce) {
  const std::string object = compile(case_path("zoo.mm"), "build/objects/zoo.o");
  archive({object}, "build/libzoo.a");
  scratch_.write("build/libempty.a", "!<arch>\n");
  const std::string product = link({object}, "build/zoo.dylib");
  const Json report = ivarfit_json({"list", scratch_.path("build"), product});
  EXPECT_THAT(listed_names(report), ElementsAre("Animal", "Badge", "Bird", "Everything"));
  EXPECT_EQ(report["types"].named("Bird")["image"].text(), product);
  EXPECT_THAT(report["superclasses"].items(), testing::IsEmpty());
}

TEST_F(Bundles, ClassesOfOneNameStayApartWhereTheyOrTheirAncestorsDiffer) {
  const std::string sub =
      compile_text("@interface Base : NSObject @end " + class_of_ivars("Sub", "int b;", "Base"), "sub.o");
  const auto library_with = [&](const char* ivars, const char* name) {
    return archive({compile_text(class_of_ivars("Base", ivars), "base.o"), sub}, name);
  };
  std::vector<std::int64_t> sizes;
  const Json report = ivarfit_json({"list", library_with("long a[4];", "1.a"), library_with("int a;", "2.a"),
                                    library_with("int a;", "3.a")});
  for (const Json& type : report["types"].items()) {
    EXPECT_EQ(type["certainty"].text(), "exact");
    sizes.push_back(type["size"].number());
  }
  EXPECT_THAT(sizes, ElementsAre(48, 40, 16, 16));
}

TEST_F(Bundles, AThinArchiveIsReadFromWhereItLies) {
  const std::string thin = scratch_.path("thin.a");
  output_of({llvm_tool("llvm-ar"), "rc", "--thin", "--format=gnu", thin,
             compile_text(class_of_ivars("A", ""), "a.o")});
  EXPECT_THAT(listed_names(ivarfit_json({"list", thin})), ElementsAre("A"));
  expect_refusal(run_ivarfit({"list", "-"}, read_file(thin)), {"thin archive"});
}

TEST_F(Bundles, WithTakesSuperclassesFromASimulatorRuntime) {
  const std::string app = compile(case_path("zoo.mm"), "zoo.o");
  const std::string uikit =
      class_of_ivars("UIResponder", "id next;") + class_of_ivars("UIView", "char state[84];", "UIResponder");
  library(uikit, "arm/UIKitCore.framework/UIKitCore", arm_simulator);
  const Json report = ivarfit_json({"list", app, "--with", scratch_.path("arm")});
  EXPECT_EQ(target_of(report), "arm64 ios");
  EXPECT_THAT(listed_names(report), ElementsAre("Animal", "Badge", "Bird", "Everything"));
  EXPECT_EQ(report["types"].named("Badge")["size"].number(), 104);
  EXPECT_EQ(report["types"].named("Badge")["certainty"].text(), "exact");
  EXPECT_THAT(report["notes"].dump(), HasSubstr("as in arm64 iOS Simulator"));

  const std::string intel = library(uikit, "intel/UIKitCore", intel_simulator);
  EXPECT_EQ(ivarfit_json({"list", app, "--with", intel})["types"].named("Badge")["certainty"].text(),
            "assumed");
  const Outcome narrow = run_ivarfit({"list", app, "--with", library(uikit, "watch/UIKit", watch)});
  EXPECT_EQ(narrow.status, 2);
  EXPECT_THAT(narrow.err, HasSubstr("only arm64_32 watchOS"));
}

TEST_F(Bundles, EachFormOfZipFileIsRead) {
  library(class_of_ivars("Kit", "long a;"), "Kit");
  const auto names_in = [](const std::string& bytes) {
    return listed_names(ivarfit_json({"list", "-"}, bytes));
  };
  // Stored, deflated, bzip2, with 64-bit sizes, and with the sizes after the data.
  for (const std::string option : {"-0", "-9", "-Zbzip2", "-fz", "-fd"})
    EXPECT_THAT(names_in(read_file(zip("Kit", "Kit" + option + ".zip", option))), ElementsAre("Kit"))
        << option;

  // Bit 11 of the flags says that the name is in UTF-8, which the C locale cannot spell.
  scratch_.write("Café", read_file(scratch_.path("Kit")));
  std::string named = read_file(zip("Café", "named.zip"));
  named[7] |= 8;
  named[named.rfind("PK\1\2") + 9] |= 8;
  EXPECT_THAT(run_ivarfit({"list", "-", "--format", "json"}, named).out, HasSubstr("/Caf"));
}

TEST_F(Bundles, LinksThatLoopOrLeadAboveTheFolderAreNotFollowed) {
  library(class_of_ivars("Inside", ""), "A.framework/A");
  library(class_of_ivars("Outside", ""), "B");
  std::filesystem::create_symlink(".", scratch_.path("A.framework/self"));
  std::filesystem::create_symlink("..", scratch_.path("A.framework/up"));
  std::filesystem::create_symlink("loop", scratch_.path("A.framework/loop"));
  EXPECT_THAT(listed_names(ivarfit_json({"list", scratch_.path("A.framework")})), ElementsAre("Inside"));
  expect_refusal(run_ivarfit({"list", scratch_.path("A.framework/loop")}), {"symbolic links"});
}

}  // namespace
}  // namespace ivarfit::test
