#include "support/toolchain.h"
#include "surgery.h"

namespace ivarfit::test {
namespace {

using Classes = BinaryTest;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Classes, IvarsHaveTheirTypesAndPlaces) {
  const Json report = ivarfit_json({"show", link({compile(case_path("zoo.mm"), "zoo.o")}, "zoo.dylib")});
  Words ivars;
  for (const Json& ivar : report["types"].named("Everything")["fields"].items())
    ivars.push_back(ivar["offset"].dump() + " " + ivar["type"].text() + " " + ivar["name"].text());
  EXPECT_THAT(ivars,
              ElementsAre("8 bit-field low", "8 bit-field high", "9 bit-field flag", "16 CGPoint point",
                          "32 Pair<int, char> pair", "40 short[2][3] grid", "64  vector", "80 char * text",
                          "88 id<Drawing, Sizing> delegate", "96 block done", "104 BOOL _visible",
                          "112 long _total", "120 NSString * _name"));

  const Json fields = report["types"].named("Everything")["fields"];
  EXPECT_EQ(fields.named("flag")["bit_offset"].number(), 76);
  EXPECT_EQ(fields.named("high")["bit_width"].number(), 9);
  EXPECT_EQ(fields.named("vector")["alignment"].number(), 16);
  EXPECT_EQ(fields.named("point")["record"]["fields"].named("y")["offset"].number(), 8);
  EXPECT_EQ(fields.named("pair")["holds"].text(), "constructed");
  EXPECT_FALSE(fields.named("point").has("holds"));
  EXPECT_EQ(fields.named("_visible")["holds"].text(), "boolean");
  EXPECT_TRUE(fields.named("_name").has("atomic"));
  EXPECT_FALSE(fields.named("_total").has("atomic"));
}

TEST_F(Classes, TheSlideIsAppliedAndItsCostShown) {
  const Json bird = ivarfit_json({"show", compile(case_path("zoo.mm"), "zoo.o")})["types"].named("Bird");
  EXPECT_EQ(bird["compiled"]["instance_size"].number(), 24);
  EXPECT_EQ(bird["slide"].number(), 8);
  EXPECT_EQ(bird["slide_cost"].number(), 8);
  EXPECT_EQ(bird["size"].number(), 32);
}

TEST_F(Classes, ADoubleIsPlacedAtFourAndSlidesByEightOnOldMachines) {
  for (const Machine& machine : {old_iphone, old_simulator}) {
    const Json bird =
        ivarfit_json({"show", compile(case_path("zoo.mm"), "zoo.o", machine)})["types"].named("Bird");
    EXPECT_EQ(bird["fields"].named("span")["alignment"].number(), 4);
    EXPECT_EQ(bird["fields"].named("span")["stored_alignment"].number(), 8);
    EXPECT_EQ(bird["slide"].number(), 8);
  }
}

TEST_F(Classes, AnIvarOutOfThePropertiesOrderWasDeclaredByHand) {
  const std::string object = compile_text(
      "@interface A : NSObject { double _big; } @property double big; @property char small; @end "
      "@implementation A @end",
      "a.o");
  const Json fields = ivarfit_json({"show", object})["types"].named("A")["fields"];
  EXPECT_FALSE(fields.named("_big").has("origin"));
  EXPECT_EQ(fields.named("_small")["origin"].text(), "synthesized");
}

TEST_F(Classes, AStoredSizeUnderAnUnknownBaseIsNotPassedOffAsReal) {
  const std::string object = compile(case_path("zoo.mm"), "zoo.o");
  const Json badge = ivarfit_json({"show", object})["types"].named("Badge");
  EXPECT_TRUE(badge["size"].is_null());
  EXPECT_EQ(badge["unknown_base"].text(), "UIView");
  EXPECT_THAT(run_ivarfit({"list", object}).out, HasSubstr("UIView + 4 bytes"));
}

TEST_F(Classes, AnImportedSuperclassIsTakenFromTheLibraryThatWasLinked) {
  const std::string small = library(class_of_ivars("Base", "int a;"), "small.dylib");
  const std::string large = library(class_of_ivars("Base", "long a[4];"), "large.dylib");
  const std::string object =
      compile_text("@interface Base : NSObject @end " + class_of_ivars("Sub", "int b;", "Base"), "sub.o");
  for (const char* fixups : {"-fixup_chains", "-no_fixup_chains"}) {
    const Json sub =
        ivarfit_json({"show", small, large, link({object, large, fixups}, "sub.dylib")})["types"].named(
            "Sub");
    EXPECT_EQ(sub["certainty"].text(), "exact");
    EXPECT_EQ(sub["size"].number(), 48);
  }
}

using Fixups = BinaryTest;

TEST_F(Fixups, EveryWayToLinkGivesTheObjectFilesLayouts) {
  for (const Machine& machine : {iphone, intel_mac, watch}) {
    const std::string object = compile(case_path("zoo.mm"), "zoo.o", machine);
    const auto expected = layouts_in(ivarfit_json({"show", object}));
    ASSERT_EQ(expected.size(), 4U);
    std::vector<Words> ways{
        {"-no_fixup_chains"},
        {"-no_fixup_chains", "-flat_namespace"},
        {"-bundle"},
        {"-execute", "-no_data_const"},
        {"-x", "-rename_section", "__DATA", "__objc_classlist", "__DATA_DIRTY", "__objc_classlist"}};
    if (machine.arch != std::string_view("arm64_32")) {
      ways.push_back({"-fixup_chains", "-flat_namespace"});
      ways.push_back({"-fixup_chains", "-execute"});
    }
    for (Words way : ways) {
      way.push_back(object);
      EXPECT_EQ(layouts_in(ivarfit_json({"show", link(way, "linked", machine)})), expected)
          << machine.arch << way[0] << way[1];
    }
  }
}

TEST_F(Fixups, WeakSuperclassesAndWeakDefinitionsAreFollowed) {
  const std::string object =
      compile_text("__attribute__((weak_import)) @interface New : NSObject @end " +
                       class_of_ivars("Sub", "int b;", "New") +
                       R"(@interface Base : NSObject { @public long a; } @end @implementation Base @end
         __asm__(".weak_definition _OBJC_CLASS_$_Base\n.weak_definition _OBJC_IVAR_$_Base.a");)" +
                       class_of_ivars("Leaf", "int c;", "Base"),
                   "weak.o");
  for (const char* fixups : {"-fixup_chains", "-no_fixup_chains"}) {
    const Json types = ivarfit_json({"show", link({object, fixups}, "weak.dylib")})["types"];
    EXPECT_EQ(types.named("Sub")["unknown_base"].text(), "New");
    EXPECT_EQ(types.named("Leaf")["size"].number(), 24);
  }
}

TEST_F(Fixups, EveryFormatOfChainGivesTheSameLayouts) {
  using namespace llvm::MachO;
  // An executable lies far from address 0, so a format that is mistaken for another shows.
  const std::string linked =
      link({compile(case_path("zoo.mm"), "zoo.o"), "-execute", "-no_fixup_chains"}, "app");
  const auto expected = layouts_in(ivarfit_json({"show", linked}));
  unsigned import_format = 0;
  for (const unsigned format : {DYLD_CHAINED_PTR_64, DYLD_CHAINED_PTR_64_OFFSET, DYLD_CHAINED_PTR_ARM64E,
                                DYLD_CHAINED_PTR_ARM64E_USERLAND, DYLD_CHAINED_PTR_ARM64E_USERLAND24}) {
    Patient patient(linked);
    patient.chain_fixups(format, 1 + import_format++ % 3);
    EXPECT_EQ(layouts_in(ivarfit_json({"show", "-"}, patient.bytes())), expected) << format;
  }
  Patient threaded(linked);
  threaded.thread_binds();
  EXPECT_EQ(layouts_in(ivarfit_json({"show", "-"}, threaded.bytes())), expected);

  Patient kernel(linked);
  kernel.chain_fixups(DYLD_CHAINED_PTR_ARM64E_KERNEL, DYLD_CHAINED_IMPORT);
  expect_refusal(run_ivarfit({"show", "-"}, kernel.bytes()), {"pointer format 7"});
}

TEST_F(Fixups, IntegersThatA32BitChainBorrowedAreRestored) {
  const std::string linked = link({compile(case_path("zoo.mm"), "zoo.o", watch)}, "zoo.dylib", watch);
  Patient patient(linked);
  patient.chain_fixups(llvm::MachO::DYLD_CHAINED_PTR_32, llvm::MachO::DYLD_CHAINED_IMPORT);
  EXPECT_EQ(layouts_in(ivarfit_json({"show", "-"}, patient.bytes())),
            layouts_in(ivarfit_json({"show", linked})));
}

TEST_F(Fixups, ScatteredRelocationsAndAddressZeroAreData) {
  // A local label plus an offset needs a scattered relocation. The class lies first, at address 0.
  const std::string source = scratch_.write("a.s", R"(
    .section __DATA,__objc_data
    class: .long 0, _OBJC_CLASS_$_NSObject, 0, 0, before + 4
    .section __DATA,__objc_const
    before: .long 0
      .long 0, 4, 12, 0, names + 2, 0, 0, 0, 0, 0
    names: .asciz "__Lone"
    .section __DATA,__objc_classlist,regular,no_dead_strip
    .p2align 2
      .long class)");
  for (const Machine& machine : {old_iphone, old_simulator}) {
    const std::string object = compile(source, "a.o", machine);
    ASSERT_THAT(output_of({llvm_tool("llvm-objdump"), "--macho", "-r", object}),
                testing::ContainsRegex("VANILLA +True"));
    EXPECT_EQ(ivarfit_json({"show", object})["types"].named("Lone")["size"].number(), 12);
  }
}

TEST_F(Fixups, SignedPointersInAnObjectFileAreFollowed) {
  const std::string source = scratch_.write("a.s", R"(
    .section __DATA,__objc_data
    .p2align 3
    class: .quad 0, _OBJC_CLASS_$_NSObject@AUTH(da,46507,addr), 0, 0, data@AUTH(da,25080,addr)
    .section __DATA,__objc_const
    .p2align 3
    data: .long 0, 8, 24, 0
      .quad 0, name, 0, 0, 0, 0, 0
    name: .asciz "Signed"
    .section __DATA,__objc_classlist,regular,no_dead_strip
    .p2align 3
      .quad class)");
  const Json report = ivarfit_json({"show", compile(source, "a.o", signed_iphone)});
  EXPECT_EQ(report["arch"].text(), "arm64e");
  EXPECT_EQ(report["types"].named("Signed")["size"].number(), 24);
}

}  // namespace
}  // namespace ivarfit::test
