#include <fmt/core.h>

#include <filesystem>
#include <initializer_list>
#include <string>
#include <vector>

#include "support/toolchain.h"

namespace ivarfit::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class SwiftBinary : public BinaryTest {
 protected:
  /// `text` uses the macros of swift_macros.inc.
  std::string assemble(const std::string& text, const std::string& name, Machine machine = iphone) const {
    const std::string source = fmt::format("#include \"{}\"\n{}\n", case_path("swift_macros.inc"), text);
    return compile(scratch_.write(name + ".s", source), name + ".o", machine);
  }
};

/// "exact 16: x@0 y@8"
std::string swift_summary(const Json& type) {
  std::string text = fmt::format("{} {}:", type["certainty"].text(), type["size"].dump());
  for (const Json& field : type["fields"].items())
    text += fmt::format(" {}@{}", field["name"].text(), field["offset"].dump());
  return text;
}

std::string swift_summary(const Json& report, std::string_view name) {
  return swift_summary(report["types"].named(name));
}

TEST_F(SwiftBinary, EveryKindOfTypeIsReadFromEveryKindOfFile) {
  const std::string object = compile(case_path("swift.s"), "swift.o");
  const std::string intel = compile(case_path("swift.s"), "intel.o", intel_mac);
  for (const std::string& path :
       {object, intel, archive({object}, "swift.a"), link({intel}, "intel.dylib", intel_mac),
        link({object, "-fixup_chains"}, "new.dylib"), link({object, "-no_fixup_chains"}, "old.dylib")}) {
    SCOPED_TRACE(path);
    const Json report = ivarfit_json({"show", path});
    for (const auto& [name, summary] : std::initializer_list<std::pair<const char*, const char*>>{
             {"Shop.Point", "exact 16: x@0 y@8"},
             {"Shop.Serial", "exact 8: value@0"},
             {"Shop.Owner", "exact 8: object@0"},
             {"Shop.Event", "assumed 88: flag@0 tint@1 date@8 link@16 delegate@24 drawable@40 legacy@80"},
             {"Shop.Entry", "assumed 24: date@0 key@8"},
             {"Shop.Lock", "exact 8: state@0"},
             {"Shop.Box", "exact 56: title@16 open@32 next@40 link@48"},
             {"SHCrate", "exact 64: count@56"},
             {"Shop.Dated", "assumed 32: flag@16 date@24"},
             {"Shop.Label", "exact 40: flag@32"},
             {"Shop.Counter", "exact 120: $defaultActor@16 count@112"},
             {"Shop.(Hidden in _AA)", "exact 16:"},
             {"Shop.(Hidden in _BB)", "exact 24: count@16"}}) {
      EXPECT_EQ(swift_summary(report, name), summary) << name;
    }
    for (const auto& [name, size] : {std::pair("Shop.Price", 17), {"Shop.List", 8}, {"Shop.Level", 2}}) {
      EXPECT_EQ(report["types"].named(name)["kind"].text(), "swift_enum");
      EXPECT_EQ(report["types"].named(name)["size"].number(), size);
    }
    EXPECT_EQ(report["types"].named("Shop.Parcel")["unknown_base"].text(), "Other.Base");
    EXPECT_TRUE(report["types"].named("Shop.Pair")["size"].is_null());
    // Each class once, both private structs, and nothing for protocols or C's types.
    EXPECT_THAT(
        listed_names(report),
        ElementsAre("SHCrate", "Shop.(Hidden in _AA)", "Shop.(Hidden in _BB)", "Shop.Box", "Shop.Cell",
                    "Shop.Counter", "Shop.Dated", "Shop.Entry", "Shop.Event", "Shop.Key", "Shop.Key",
                    "Shop.Label", "Shop.Level", "Shop.List", "Shop.Lock", "Shop.Owner", "Shop.Pair",
                    "Shop.Pair.Link", "Shop.Parcel", "Shop.Point", "Shop.Price", "Shop.Serial"));
  }
}

TEST_F(SwiftBinary, ClassesKeepTheirNamesAndFieldTypes) {
  const Json types = ivarfit_json({"show", compile(case_path("swift.s"), "swift.o")})["types"];
  const Json box = types.named("Shop.Box");
  EXPECT_EQ(box["kind"].text(), "swift_class");
  EXPECT_EQ(box["runtime_name"].text(), "_TtC4Shop3Box");
  EXPECT_EQ(box["breakdown"]["inherited"].number(), 16);
  Words spellings;
  for (const Json& field : box["fields"].items()) spellings.push_back(field["type"].text());
  EXPECT_THAT(spellings, ElementsAre("String", "Bool", "Box?", "Unmanaged<NSURL>"));
  EXPECT_EQ(types.named("SHCrate")["swift_name"].text(), "Shop.Crate");
  EXPECT_EQ(types.named("Shop.Label")["runtime_name"].text(), "_TtC4Shop5Label");
}

TEST_F(SwiftBinary, TypesResolveAcrossFilesInAnyOrder) {
  const std::string user = assemble(R"(
    module Shop
    struct Order, 2, AT_RUN_TIME
      field item, imported=5Stock4ItemV
      field flag, "Sb")",
                                    "user");
  const std::string maker = assemble(R"(
    module Stock
    struct Item, 1, records=0
    stored Item, STRUCT, 9, 8, 0, 0)",
                                     "maker");
  const Json alone = ivarfit_json({"show", user})["types"].named("Shop.Order");
  EXPECT_EQ(alone["certainty"].text(), "unknown");
  EXPECT_THAT(alone["reasons"].dump(), HasSubstr("Stock.Item"));
  for (const Words& arguments :
       {Words{"show", user, maker}, {"show", maker, user}, {"show", archive({user, maker}, "both.a")}})
    EXPECT_EQ(swift_summary(ivarfit_json(arguments), "Shop.Order"), "exact 10: item@0 flag@9");
  const Json with = ivarfit_json({"show", user, "--with", maker});
  EXPECT_THAT(listed_names(with), ElementsAre("Shop.Order"));
  EXPECT_EQ(swift_summary(with, "Shop.Order"), "exact 10: item@0 flag@9");
}

TEST_F(SwiftBinary, TheSystemsLibraryWinsOverTheTableButAnAppsOldCopyDoesNot) {
  const std::string user = assemble(R"(
    module Shop
    struct Link, 1, AT_RUN_TIME
      field url, imported=10Foundation3URLV)",
                                    "user");
  const std::string maker = assemble(R"(
    module Foundation
    struct URL, 1, records=0
    stored URL, STRUCT, 40, 8, 0, 0)",
                                     "maker");
  const auto link_with = [&](const char* install_name) {
    const std::string foundation = link({maker, "-install_name", install_name}, "foundation.dylib");
    return swift_summary(ivarfit_json({"show", user, "--with", foundation}), "Shop.Link");
  };
  EXPECT_EQ(link_with("/usr/lib/swift/libswiftFoundation.dylib"), "exact 40: url@0");
  EXPECT_EQ(link_with("@rpath/libswiftFoundation.dylib"),
            swift_summary(ivarfit_json({"show", user}), "Shop.Link"));
}

TEST_F(SwiftBinary, AStoredFigureWins) {
  const Json report = ivarfit_json({"show", assemble(R"(
    module Shop
    /* The fields alone would end at 2. */
    struct Aligned, 2
      field first, "Sb"
      field second, "Sb"
    stored Aligned, STRUCT, 17, 16, 0, 0, 16
    /* No input declares the type, but the ivar list has its size. */
    class Holder, 2, (AT_RUN_TIME + RESILIENT_SUPERCLASS), under="So8NSObjectC"
    built_from_pattern Holder
      field item, imported=5Stock4ItemV
      field flag, "Sb"
    class_data Holder, _TtC4Shop6Holder, 0x80, 0, 0, 2
      ivar item, 0, 2, 12
      ivar flag, 0, 0, 1)",
                                                     "stored")});
  EXPECT_EQ(swift_summary(report, "Shop.Aligned"), "exact 17: first@0 second@16");
  EXPECT_EQ(swift_summary(report, "Shop.Holder"), "exact 24: item@8 flag@20");
}

TEST_F(SwiftBinary, ATypeThatTheLinkerUnlistedIsFoundByItsRecords) {
  const Json report = ivarfit_json({"show", assemble(R"(
    module Shop
    protocol Drawable, 0
    unlisted_Unused = 1
    struct Unused, 2
      field flag, "Sb"
      field count, "Si")",
                                                     "unlisted")});
  EXPECT_EQ(swift_summary(report, "Shop.Unused"), "exact 16: flag@0 count@8");
}

TEST_F(SwiftBinary, AnAssociatedTypeComesFromItsConformance) {
  const Json report = ivarfit_json({"show", assemble(R"(
    module Shop
    struct Bytes, 0
    .section __TEXT,__swift5_assocty
    conformance: mangled local=Bytes
      .long 0, 1, 8
      text_at .long, Element, .
      mangled imported=s5Int16V
    struct First, 1, GENERIC
    parameters 1
      field element, "7ElementQz"
    struct User, 1, AT_RUN_TIME
      field first, local=First, after="y4Shop5BytesVG")",
                                                     "associated")});
  EXPECT_EQ(swift_summary(report, "Shop.User"), "exact 2: first@0");
}

TEST_F(SwiftBinary, NarrowTargetsHaveTheirStoredFigures) {
  for (const Machine& machine : {watch, old_iphone, old_simulator}) {
    const std::string object = assemble(R"(
      module Shop
      struct Point, 2
        field x, imported=s4Int8V
        field y, "Si"
      stored Point, STRUCT, 8, 4, 0, 0, 4
      struct Link, 1
        field next, "yXl"
      metadata Link, STRUCT, "_$sBOWV", 0)",
                                        machine.arch, machine);
    const Json report = ivarfit_json({"show", object});
    EXPECT_EQ(swift_summary(report, "Shop.Point"), "exact 8: x@0 y@4") << machine.arch;
    EXPECT_EQ(report["types"].named("Shop.Point")["fields"].named("x")["type"].text(), "Int8")
        << machine.arch;
    EXPECT_EQ(swift_summary(report, "Shop.Link"), "exact 4: next@0") << machine.arch;
  }
}

TEST_F(SwiftBinary, TheDsymNamesWhatStrippingHid) {
  const std::string code =
      compile(scratch_.write("code.c", "int code(void) { return 0; }"), "code.o", iphone, {"-g"});
  std::filesystem::create_directories(scratch_.path("Products/Shop.framework"));
  const std::string binary =
      link({compile(case_path("swift.s"), "swift.o"), code}, "Products/Shop.framework/Shop");
  const std::string dsym = scratch_.path("elsewhere.dSYM");
  output_of({llvm_tool("dsymutil"), binary, "-o", dsym});
  output_of({llvm_tool("llvm-strip"), "-x", binary});

  const Json stripped = ivarfit_json({"show", binary, "--type", "Shop.Lock"});
  EXPECT_EQ(stripped["types"].named("Shop.Lock")["certainty"].text(), "unknown");
  EXPECT_THAT(stripped["remedies"].dump(), HasSubstr("dSYM"));
  EXPECT_EQ(swift_summary(ivarfit_json({"show", dsym, binary}), "Shop.Lock"), "exact 8: state@0");
  std::filesystem::create_directories(scratch_.path("dSYMs"));
  std::filesystem::rename(dsym, scratch_.path("dSYMs/Shop.framework.dSYM"));
  EXPECT_EQ(swift_summary(ivarfit_json({"show", binary}), "Shop.Lock"), "exact 8: state@0");
}

constexpr std::string_view sound_swift_type = R"(
  module Shop
  struct Sound, 1
    field flag, "Sb"
  stored Sound, STRUCT, 1, 1, 254, 0
)";

TEST_F(SwiftBinary, DamageCostsOneTypeAndNamesTheCause) {
  std::string deep = "Si";
  for (int level = 0; level < 200; ++level) deep += "Sg";
  for (const auto& [damage, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"struct Bad, 1, AT_RUN_TIME, records=0", "without reflection metadata"},
           {"struct Bad, 1\n field x, \"SaySi\"", "cannot be read at byte 5"},
           {"struct Bad, 1\n field x, local=Bad", "contains itself"},
           {"struct Bad, 1\n field x, \"" + deep + "\"", "limit of 128"},
           {"struct Bad, 1\n field x, local=Bad+0x1000000", "outside the file"},
           {"struct Bad, 0x7fffffff", "do not fit the file"},
           {"struct Bad, 40\n field x, \"Si\"", "field records"},
           {"struct Bad, 0\n stored Bad, STRUCT, 8, 3, 0", "do not agree"},
           {"struct Bad, 1\n field x, \"Si\"\n stored Bad, STRUCT, 8, 8, 0, 64", "past its size"}}) {
    SCOPED_TRACE(damage);
    const Json report = ivarfit_json({"show", assemble(std::string(sound_swift_type) + damage, "bad")});
    EXPECT_EQ(swift_summary(report, "Shop.Sound"), "exact 1: flag@0");
    EXPECT_EQ(report["types"].named("Shop.Bad")["certainty"].text(), "unknown");
    EXPECT_THAT(report["types"].named("Shop.Bad")["reasons"].dump(), HasSubstr(cause));
    EXPECT_THAT(report["problems"].items(), IsEmpty());
  }
}

TEST_F(SwiftBinary, ATypeThatCannotBeNamedIsAProblem) {
  const std::string object = assemble(std::string(sound_swift_type) + "struct Bad, 0, parent=Bad", "circle");
  const Outcome outcome = run_ivarfit({"list", object, "--format", "json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot name 1 Swift type: damaged: it lies within itself"));
  EXPECT_THAT(listed_names(Json::parse(outcome.out)), ElementsAre("Shop.Sound"));
}

}  // namespace
}  // namespace ivarfit::test
