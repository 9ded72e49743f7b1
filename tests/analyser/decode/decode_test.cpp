// `ivarfit decode`.
#include <gmock/gmock.h>

#include <regex>

#include "support/process.h"

namespace ivarfit::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string person_source = IVARFIT_SOURCE_DIR "/tests/cases/worked/objects.m";

constexpr std::string_view lldb_words = R"((lldb) x/8gx person
0x600000c04000: 0x0100000100008229 0x0000001200006261
0x600000c04010: 0x0000000100004030 0x0000000000000000
0x600000c04020: 0x4066900000000000 0x0000000000000000
0x600000c04030: 0x00000000deadbeef 0x0000000000000001
(lldb) po 0x0000000100004030
)";

std::string single_spaced(const std::string& text) { return std::regex_replace(text, std::regex(" +"), " "); }

Outcome decode_person(std::string_view dump, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"decode", person_source, "--type", "Person"});
  Outcome outcome = run_ivarfit(options, dump);
  outcome.out = single_spaced(outcome.out);
  return outcome;
}

TEST(Decode, NamesEveryByteAndMarksTheEnd) {
  EXPECT_THAT(
      decode_person(lldb_words).out,
      AllOf(HasSubstr("class_getInstanceSize 40 · malloc_size 48\n"),
            HasSubstr("bits 3-54 class 0x100008228\n"),
            HasSubstr("8 1 0x61 char _c1 'a' (97)\n 9 1 0x62 char _c2 'b' (98)\n 10 2 0x0000 ░░░░ hole\n"
                      " 12 4 0x00000012 int _age 18\n"),
            HasSubstr("_nickname nil\n 32 8 0x4066900000000000 double _height 180.5\n"
                      " ──── the object ends at 0x600000c04028, after 40 bytes\n"),
            HasSubstr("allocator slack\n"), HasSubstr("48 16 not part of this object\n")));
}

TEST(Decode, EveryWayOfPrintingTheSameMemoryGivesTheSameView) {
  const std::string expected = decode_person("0x7000: 0x0100000100008229 0x0000001200006261\n").out;
  EXPECT_THAT(expected, AllOf(HasSubstr("_height (past the end of the dump)"), HasSubstr("`x/5gx` shows")));
  for (const std::string_view dump : {
           "(gdb) x/2gx p\r\n0x7000 <Box<int>::person+16>:\t0x0100000100008229\t0x0000001200006261\r\n",
           "0x7000: 29 82 00 00 01 00 00 01 61 62 00 00 12 00 00 00  ab cd .........\n",
           "0x7000: 29 82 00 00 01 00 00 01  ).......\n0x7008: 61 62 00 00 12 00 00 00  ab......",
           "\xEF\xBB\xBF"
           "0x00007000: 0x00008229 0x01000001\n\n> 0x00007008:\u00A00x00006261 0x00000012 // age",
           "(lldb) 0x7000: 0x0100000100008229\n0x7008: 0x0000001200006261\n",
           "```0x7000: 0x0100000100008229\n0x7008: 0x0000001200006261```\n",
           "(lldb) memory read 0x7000 0x7010\n<Person: 0x7000>\n0x7000: 0x0100000100008229 "
           "0x0000001200006261",
           "(lldb) x/2gx p 0x0000000000007000: 0x0100000100008229 0x0000000000007008: 0x0000001200006261",
       }) {
    EXPECT_EQ(decode_person(dump).out, expected) << dump;
  }
}

TEST(Decode, TellsIsaLayoutsApart) {
  const auto isa = [](const std::string& word, const std::vector<std::string>& options = {}) {
    return decode_person("0x7000: " + word, options).out;
  };
  EXPECT_THAT(isa("0x001d800100002265"), AllOf(HasSubstr("x86_64 layout"), HasSubstr("class 0x100002260\n"),
                                               HasSubstr("has_cxx_dtor 1"), HasSubstr("before iOS 14")));
  EXPECT_THAT(isa("0x000041a104b2d5c9"), AllOf(HasSubstr("arm64 layout"), HasSubstr("extra_rc 2\n")));
  EXPECT_THAT(isa("0x011d800104b2d5cd", {"--arch", "arm64e"}),
              AllOf(HasSubstr("class 0x104b2d5c8, without its signature"), HasSubstr("weakly_referenced 1")));
  EXPECT_THAT(isa("0x0000000104b2d5c8"), HasSubstr("raw: only the class pointer"));
  EXPECT_THAT(isa("0x021c0015", {"--arch", "arm64_32"}), HasSubstr("class index 5\n"));
}

TEST(Decode, RefusesWhatItCannotRead) {
  const std::vector<std::pair<std::string, std::string>> dumps{
      {"", "holds no dump"},
      {"7000: 0x0100000100008229 0x0000001200006261\n0x7010: 0x0000000000000000",
       ":1: these values have no address"},
      {"29 82 00 00 01 00 00 01\n0x7008: 61 62", ":1: these values have no address"},
      {"{\\rtf1\\ansi\n0x7000: 0x0100000100008229\\\n}", "rich text"},
      {"0x7000: 0x0100000100008229 0x00000012000", ":1: '0x00000012000' is not a whole value"},
      {"0x7000: 0x0100000100008229\n0x7010: 0x0100000100008229", ":2: this row is at 0x7010"},
      {"0x7000: 72057598332928553 77309436513", "expected hexadecimal"},
  };
  for (const auto& [dump, message] : dumps) {
    const Outcome outcome = decode_person(dump);
    EXPECT_EQ(outcome.status, 2) << dump;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(run_ivarfit({"decode", person_source, "--type", "P*"}, lldb_words).err,
              HasSubstr("must name one type"));
}

TEST(Decode, ReadsStructuresBitFieldsAndTypedefsUnderAGivenBase) {
  const Scratch scratch;
  const std::string source = scratch.write("Badge.m", R"(
    #import <UIKit/UIKit.h>
    typedef double Metres;
    @interface Badge : UIView { CGPoint _anchor; Metres _depth; int _low : 3; unsigned _high : 7; short _pair[2]; } @end
    @implementation Badge @end)");
  const std::string dump =
      "0x7000: 0x0100000100008229 0x0000000000000000\n0x7010: 0x3ff8000000000000 0xc000000000000000\n"
      "0x7020: 0x4066900000000000 0x0000ffff00020207\n";
  EXPECT_THAT(run_ivarfit({"decode", source, "--type", "Badge"}, dump).err, HasSubstr("--base UIView=BYTES"));
  EXPECT_THAT(
      single_spaced(run_ivarfit({"decode", source, "--type", "Badge", "--base", "UIView=16"}, dump).out),
      AllOf(HasSubstr("_anchor.x 1.5\n"), HasSubstr("_anchor.y -2\n"), HasSubstr("as a double 180.5\n"),
            HasSubstr("_low -1\n"), HasSubstr("_high 64\n"), HasSubstr("_pair {2, -1}\n")));
}

TEST(Decode, TakesTheLayoutFromABinary) {
  const Scratch scratch;
  const std::string source = scratch.write("Cell.m", R"(
    __attribute__((objc_root_class)) @interface Cell { Class isa; float scale; unsigned short row; } @end
    @implementation Cell @end)");
  output_of({llvm_tool("clang"), "--target=arm64-apple-ios13", "-c", source, "-o", scratch.path("Cell.o")});
  const std::string dump = scratch.write("dump.txt", "0x7000: 0x0100000100008229 0x0000ffff3fc00000");
  EXPECT_THAT(
      single_spaced(run_ivarfit({"decode", scratch.path("Cell.o"), "--type", "Cell", "--dump", dump}).out),
      HasSubstr("extra_rc 1\n 8 4 0x3fc00000 float scale 1.5\n 12 2 0xffff unsigned short row 65535\n"));
}

}  // namespace
}  // namespace ivarfit::test
