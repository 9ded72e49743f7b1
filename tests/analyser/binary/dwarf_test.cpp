#include <llvm/BinaryFormat/ELF.h>

#include <filesystem>

#include "support/toolchain.h"
#include "surgery.h"

namespace ivarfit::test {
namespace {

using Dwarf = BinaryTest;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Machine linux_pc{"x86_64", "x86_64-linux-gnu", nullptr, nullptr};

TEST_F(Dwarf, CxxRecordsComeFromAnObjectFileOfAnyVersion) {
  for (const Machine& machine : {iphone, linux_pc}) {
    for (const char* version : {"-gdwarf-2", "-gdwarf-5"}) {
      SCOPED_TRACE(std::string(machine.triple) + version);
      const Json report =
          ivarfit_json({"show", compile(case_path("records.cpp"), "records.o", machine, {version})});
      EXPECT_THAT(listed_names(report),
                  ElementsAre("Tight", "Unnamed", "shapes::Base", "shapes::Boxed<double>", "shapes::Derived",
                              "shapes::Diamond", "shapes::Empty", "shapes::Shared"));
      const Json derived = report["types"].named("shapes::Derived");
      EXPECT_EQ(derived["size"].number(), 48);
      EXPECT_EQ(derived["breakdown"]["holes"].number(), 6);
      EXPECT_EQ(derived["fields"].named("in_tail_padding")["offset"].number(), 9);
      EXPECT_EQ(derived["fields"].named("method")["size"].number(), 16);
      EXPECT_EQ(derived["fields"].named("")["record"]["kind"].text(), "union");
      EXPECT_EQ(derived["line"].number(), 8);
      EXPECT_EQ(report["types"].named("shapes::Diamond")["breakdown"]["tail_padding"].number(), 0);
      EXPECT_EQ(report["types"].named("Tight")["alignment"].number(), 1);
      EXPECT_EQ(report["types"].named("Unnamed")["fields"].named("high")["bit_offset"].number(), 11);
      EXPECT_EQ(report["types"].named("Unnamed")["fields"].named("names")["type"].text(), "const char *[2]");
    }
  }
}

TEST_F(Dwarf, ADsymAddsRecordsAndLocationsButNoLayout) {
  const std::string object = compile(case_path("zoo.mm"), "zoo.o", iphone, {"-g"});
  const std::string binary = link({object}, "out/zoo.dylib");
  output_of({llvm_tool("dsymutil"), binary});

  auto expected = layouts_in(ivarfit_json({"show", binary}));
  for (const std::string& path : {scratch_.path("out"), object}) {
    const Json report = ivarfit_json({"show", path});
    const Json type = report["types"].named("Everything");
    EXPECT_THAT(type["file"].text(), testing::EndsWith("zoo.mm"));
    EXPECT_EQ(type["fields"].named("high")["line"].number(), type["line"].number() + 2);
    EXPECT_EQ(layouts_in(report)["Everything"], expected["Everything"]);
    EXPECT_EQ(report["types"].named("CGPoint")["size"].number(), 16);
  }
  const Json alone = ivarfit_json({"show", binary + ".dSYM"});
  EXPECT_THAT(listed_names(alone), ElementsAre("CGPoint", "zoo::Pair<int, char>"));
  EXPECT_THAT(alone["notes"].dump(), HasSubstr("pass its binary too"));
}

TEST_F(Dwarf, AMemberThatIsOnlyDeclaredIsADoubt) {
  const std::string source = scratch_.write(
      "a.cpp", "struct Far { virtual ~Far(); int a; }; struct Near { Far far; char c; } near;");
  const Json near =
      ivarfit_json({"show", compile(source, "a.o", iphone, {"-g", "-fno-standalone-debug"})})["types"].named(
          "Near");
  EXPECT_EQ(near["certainty"].text(), "assumed");
  EXPECT_EQ(near["size"].number(), 24);
}

TEST_F(Dwarf, BytesThatItDoesNotDescribeAreNotPadding) {
  const std::string source = scratch_.write("a.cpp", R"(
      struct Counted { long refs; }; struct Drawable { virtual void draw() {} };
      struct Tile : Counted, Drawable { long id; } tile;
      struct Shared : virtual Drawable { long id; } shared;
      struct Far : virtual Counted { virtual ~Far(); }; struct Near : Far { long id; } near;
      struct Vast { char bytes[1L << 33]; long id; } *vast; long id = vast->id;
      struct Nothing {}; struct Slim { [[no_unique_address]] Nothing tag; long id; } slim;)");
  const Json types =
      ivarfit_json({"show", compile(source, "a.o", iphone, {"-g", "-fno-standalone-debug"})})["types"];
  for (const char* name : {"Tile", "Shared", "Near", "Vast", "Slim"}) {
    EXPECT_EQ(types.named(name)["breakdown"]["holes"].number(), 0) << name;
    EXPECT_EQ(types.named(name)["breakdown"]["tail_padding"].number(), 0) << name;
  }
  EXPECT_EQ(types.named("Tile")["fields"].named("Counted")["size"].number(), 8);
  EXPECT_EQ(types.named("Slim")["fields"].named("tag")["size"].number(), 0);
}

TEST_F(BinaryTest, TheBytesOfAClassWithNoIvarListAreNotPadding) {
  const Json type =
      ivarfit_json({"show", compile(case_path("no-ivar-list.c"), "a.o")})["types"].named("Quiet");
  EXPECT_EQ(type["size"].number(), 32);
  EXPECT_EQ(type["breakdown"]["tail_padding"].number(), 0);
  EXPECT_EQ(type["fields"].named("(unlisted data)")["size"].number(), 24);
}

constexpr std::string_view two_records =
    "#include <time.h>\nstruct Left { char a; long b; } left;\n"
    "struct Right { char a; struct tm b; } right;";

TEST_F(Dwarf, SplitDwarfIsFollowedFromItsObjectFile) {
  const std::string source = scratch_.write("a.cpp", two_records);
  const std::string object = scratch_.path("a.o");
  for (const std::string& compiler : {std::string("g++"), llvm_tool("clang")}) {
    for (const Words& flags :
         {Words{"-g"}, Words{"-gdwarf-4", "-gsplit-dwarf"}, Words{"-g", "-fdebug-types-section"},
          Words{"-g", "-gsplit-dwarf", "-fdebug-types-section"}, Words{"-g", "-gsplit-dwarf"}}) {
      SCOPED_TRACE(compiler + " " + flags.back());
      Words command{compiler, "-c", source, "-o", object};
      command.insert(command.end(), flags.begin(), flags.end());
      output_of(command);
      const Json report = ivarfit_json({"list", object});
      EXPECT_THAT(listed_names(report), testing::UnorderedElementsAre("Left", "Right"));
      EXPECT_THAT(report["types"].named("Left")["file"].text(), testing::EndsWith("a.cpp"));
    }
  }
  const std::string split = scratch_.path("a.dwo");
  EXPECT_EQ(listed_names(ivarfit_json({"list", object, split})).size(), 2);
  EXPECT_THAT(ivarfit_json({"list", split})["types"].named("Left").dump(), HasSubstr("pass the object file"));

  output_of({llvm_tool("llvm-dwp"), split, "-o", object + ".dwp"});
  std::filesystem::remove(split);
  EXPECT_EQ(listed_names(ivarfit_json({"list", object})).size(), 2);
  std::filesystem::remove(object + ".dwp");
  const Outcome outcome = run_ivarfit({"list", object});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("a.dwo"));
}

TEST_F(Dwarf, AnElfFileWithoutItIsRefused) {
  expect_refusal(run_ivarfit({"show", compile(case_path("records.cpp"), "a.o", linux_pc)}),
                 {"a.o", "DWARF", "-g"});
}

TEST_F(Dwarf, AnElfFileWithDamagedRelocationsIsRefused) {
  std::string bytes = read_file(compile(case_path("records.cpp"), "a.o", linux_pc, {"-g"}));
  using Header = llvm::ELF::Elf64_Shdr;
  // The sections' headers end the file, and the first of them is all zeros.
  for (std::size_t at = bytes.size() - sizeof(Header); bytes[at + offsetof(Header, sh_type)] != 0;
       at -= sizeof(Header)) {
    if (bytes[at + offsetof(Header, sh_type)] == llvm::ELF::SHT_RELA)
      bytes[at + offsetof(Header, sh_entsize)] = 23;
  }
  expect_refusal(run_ivarfit({"show", "-"}, bytes), {"damaged"});
}

TEST_F(Dwarf, DamageToItLeavesTheClasses) {
  Patient patient(compile(case_path("zoo.mm"), "zoo.o", iphone, {"-g"}));
  patient.put<std::uint64_t>(patient.section_header("__debug_info") + offsetof(llvm::MachO::section_64, size),
                             40);
  const Outcome outcome = run_ivarfit({"list", "-"}, patient.bytes());
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("DWARF is damaged"));
  EXPECT_THAT(outcome.out, HasSubstr("4 classes"));
}

}  // namespace
}  // namespace ivarfit::test
