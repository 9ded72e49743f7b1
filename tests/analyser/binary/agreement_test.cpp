#include "support/random_source.h"
#include "support/toolchain.h"

// Source and binaries are read by different code, so each is a check on the other.
namespace ivarfit::test {
namespace {

using Agreement = BinaryTest;
using testing::ElementsAre;
using testing::HasSubstr;

Json report_for(const Machine& machine, const std::string& input) {
  return ivarfit_json({"list", input, "--arch", machine.arch, "--platform", machine.platform});
}

std::map<std::string, std::string> class_layouts(const Json& report) {
  std::map<std::string, std::string> layouts = layouts_in(report);
  std::erase_if(layouts, [](const auto& entry) { return !entry.second.starts_with("kind=\"class\""); });
  return layouts;
}

TEST_F(Agreement, ARandomProjectGivesTheSameReportAsItsBinaries) {
  std::uint32_t seed = 300;
  for (const Machine& machine :
       {iphone, intel_mac, intel_simulator, watch, signed_iphone, old_iphone, old_watch, old_simulator}) {
    SCOPED_TRACE(machine.triple);
    const Scratch folder;
    const RandomProject project =
        write_random_project(folder, ++seed, {.classes = 30, .classes_per_file = 10});
    const auto expected = class_layouts(report_for(machine, folder.path("project")));
    ASSERT_EQ(expected.size(), project.classes.size());

    Words objects;
    for (const std::string& source : project.sources)
      objects.push_back(compile(source, std::to_string(objects.size()) + ".o", machine,
                                {"-I", project.clang_include_folder}));
    Words binaries{archive(objects, "all.a")};
    if (machine.linker_platform != nullptr) {
      objects.emplace_back("-no_fixup_chains");
      binaries.push_back(link(objects, "opcodes.dylib", machine));
      objects.back() = "-fixup_chains";
      if (machine.arch != std::string_view("arm64_32"))
        binaries.push_back(link(objects, "chained.dylib", machine));
    }
    for (const std::string& binary : binaries)
      EXPECT_EQ(class_layouts(report_for(machine, binary)), expected) << binary;
  }
}

TEST_F(Agreement, RandomRecordsGiveTheSameReportAsTheirDwarf) {
  std::uint32_t seed = 400;
  for (const Machine& machine : {iphone, intel_mac, old_iphone, old_simulator}) {
    const std::string source = scratch_.write("records.c", random_records(++seed, 80));
    auto expected = layouts_in(report_for(machine, source));
    auto found = layouts_in(report_for(
        machine, compile(source, "records.o", machine, {"-g", "-fno-eliminate-unused-debug-types"})));
    ASSERT_EQ(expected.size(), 80U);
    for (const auto& [name, layout] : expected)
      EXPECT_EQ(found[name], layout) << machine.triple << " " << name;
  }
}

TEST_F(Agreement, SourceAndBinariesResolveEachOthersSuperclasses) {
  const std::string base = "@interface Base : NSObject @end\n";
  scratch_.write("app/Sub.m",
                 "#import <Foundation/Foundation.h>\n" + base + class_of_ivars("Sub", "int b;", "Base"));
  library(class_of_ivars("Base", "long a[2];") + "@interface Sub : Base @end " +
              class_of_ivars("Leaf", "long c;", "Sub"),
          "app/Vendor/Kit.xcframework/macos-x86_64/Kit.framework/Kit", intel_mac);
  EXPECT_EQ(ivarfit_json({"list", scratch_.path("app")})["platform"].text(), "ios");
  const Json report = ivarfit_json({"list", scratch_.path("app"), "--platform", "macos", "--arch", "x86_64"});
  EXPECT_THAT(listed_names(report), ElementsAre("Base", "Leaf", "Sub"));
  EXPECT_EQ(report["types"].named("Sub")["size"].number(), 32);
  EXPECT_EQ(report["types"].named("Leaf")["size"].number(), 40);
}

TEST_F(Agreement, ABuildToolAmongTheSourceDoesNotChooseTheTarget) {
  scratch_.write("app/A.m", "#import <Foundation/Foundation.h>\n" + class_of_ivars("A", ""));
  library("int tool;", "app/tools/generate", intel_mac);
  scratch_.write("app/baseline.json", read_file(case_path("schema-1.json")));
  const Json report = ivarfit_json({"list", scratch_.path("app")});
  EXPECT_EQ(report["platform"].text(), "ios");
  EXPECT_THAT(listed_names(report), ElementsAre("A"));
  EXPECT_THAT(report["notes"].dump(), HasSubstr("baseline.json"));
}

TEST_F(Agreement, AClassInBothSourceAndItsBinaryIsCountedOnce) {
  const std::string foundation = "#import <Foundation/Foundation.h>\n";
  const std::string source = scratch_.write(
      "A.m", foundation + class_of_ivars("Same", "int a;") + class_of_ivars("Doubtful", "Missing b;") +
                 class_of_ivars("Wider", "int c;") + class_of_ivars("Other", "int d;"));
  const std::string binary =
      library(class_of_ivars("Same", "int a;") + class_of_ivars("Doubtful", "char b[40];") +
                  class_of_ivars("Wider", "long c[2];") + class_of_ivars("Other", "long e[3];"),
              "a.dylib");
  const Json report = ivarfit_json({"list", source, binary});
  EXPECT_THAT(listed_names(report), ElementsAre("Doubtful", "Other", "Other", "Same", "Wider"));
  EXPECT_THAT(report["types"].named("Same")["image"].text(), testing::EndsWith("A.m"));
  EXPECT_EQ(report["types"].named("Doubtful")["size"].number(), 48);
  EXPECT_EQ(report["types"].named("Wider")["size"].number(), 24);
  EXPECT_THAT(report["types"].named("Wider")["notes"].dump(), HasSubstr("another layout"));
}

}  // namespace
}  // namespace ivarfit::test
