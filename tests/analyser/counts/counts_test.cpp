#include "counts/counts.h"

#include <fmt/ranges.h>

#include "counts/census.h"
#include "support/error.h"
#include "support/helpers.h"
#include "support/text.h"

namespace ivarfit::test {
namespace {

std::string heap_sample() { return read_file(IVARFIT_SOURCE_DIR "/fuzz/seeds/counts/heap.txt"); }

/// "name=count" for each row, or the error.
std::string counts_in(std::string_view text) {
  std::vector<std::string> rows;
  const auto failure = failure_of([&] {
    for (const counts::CountRow& row : counts::parse_counts(decode_text(text), "f").rows)
      rows.push_back(fmt::format("{}={}", row.name, row.count));
  });
  return failure.value_or(fmt::to_string(fmt::join(rows, " | ")));
}

TEST(Counts, ReadsHeapOutput) {
  EXPECT_EQ(counts_in(heap_sample()),
            "Teacher=1200 | non-object=1008 | Pupil=300 | Teacher._notes (malloc)=7 | "
            "std::__shared_ptr_emplace<Timetable, std::allocator<Timetable>>=2 | Closure context=1");
  const std::vector<counts::CountRow> rows = counts::parse_counts(heap_sample(), "f").rows;
  EXPECT_EQ(rows[0].average, 48.0);
  EXPECT_EQ(rows[3].binary, "School");
  EXPECT_EQ(rows[4].binary, "School Kit");
  EXPECT_EQ(counts::parse_counts("  2  3K  1.5K  Big  ObjC  App\r\n", "f").rows.at(0).average, 1536.0);
}

TEST(Counts, CountsZonesOnce) {
  const std::string table =
      "\n COUNT BYTES AVG CLASS_NAME\n ===== ===== === =====\n 2 96 48.0 Teacher ObjC App\n\n";
  const std::string zones = "Zone a: 2 nodes" + table + "Zone b: 2 nodes" + table;
  EXPECT_EQ(counts_in(zones), "Teacher=2 | Teacher=2");
  EXPECT_EQ(counts_in(zones + "All zones: 2 nodes" + table), "Teacher=2");
  EXPECT_THAT(counts_in("All zones:" + table + "All zones:" + table), HasSubstr("f:7: a second snapshot"));
}

TEST(Counts, ReadsTablesAsPeopleSaveThem) {
  for (const std::string_view text :
       {"Teacher,1200\nPupil,3", "\uFEFFclass,count\r\nTeacher,1200\r\nPupil,3\r\n\r\n",
        "Teacher,1200\rPupil,3\r", "sep=;\nClass;Count\nTeacher;1.200\nPupil;3,0\n",
        "Class Name\tInstances\nTeacher\t1,200\nPupil\t3\n", "\"Teacher\",\"1,200\"\n\"Pupil\",\"3\"\n",
        "Teacher,1.200E+03\nPupil,3\n", "1200, Teacher\n3, Pupil\n",
        "Heap of 3 May,,\n,,\nCount,Bytes,Class\n1 200,57600,Teacher\n3.0,96,Pupil\n,,\n",
        "Klasse;Anzahl\nTeacher;1'200\nPupil;3\n", "# from the device\n,Teacher,1200,\n,Pupil,3,\n"}) {
    EXPECT_EQ(counts_in(text), "Teacher=1200 | Pupil=3") << text;
  }
  EXPECT_EQ(counts_in("\"Pair<int, \"\"x\"\">\",2"), "Pair<int, \"x\">=2");
  EXPECT_EQ(counts_in("Pair<int, int>;2"), "Pair<int, int>=2");
}

TEST(Counts, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"class,count\nA,1\nB,many", "f:3: the count of B is 'many'"},
      {"A,1\nB,-4", "f:2: the count of B is '-4'"},
      {"A,-4\nB,1", "f:1: the count of A is '-4'"},
      {"A,1\nB,1.200", "f:2: the count of B is '1.200'"},
      {"A,1\nB,1,200", "f:2: 3 cells where 2 were expected"},
      {"A,1\nB", "f:2: B has no count"},
      {"A,1\n\"B,2\nC,3", "f:2: a quotation mark is never closed"},
      {"A,1\nB,99999999999999999999", "f:2: the count of B"},
      {"some notes\n", "f:1: expected the output of `heap`"},
      {"class,count\n", "f:1: it holds no counts"},
      {std::string("A\0,\0", 4), "not UTF-8"},
      {"class,bytes\nA,13440\n", "f:1: the column 'bytes' is not a count"},
      {"Total (KB);Klasse\n13;A\n", "f:1: the column 'Total (KB)' is not a count"},
      {"COUNT BYTES AVG CLASS_NAME\n2 96 48.0 A\n3 lots 48.0 B\n", "f:3: expected COUNT, BYTES and AVG"}};
  for (const auto& [text, message] : faults) EXPECT_THAT(counts_in(text), HasSubstr(message));
}

TEST(Counts, MatchesSwiftClassesByTheirBinary) {
  const Report report{
      .types = {{.name = "School.Storage", .kind = Kind::swift_class, .provenance = Provenance::binary},
                {.name = "Teacher", .kind = Kind::objc_class}}};
  const counts::Census census(
      counts::parse_counts(
          "5 160 32.0 Storage  Swift  School\n900 43200 48.0 Storage  Swift  SwiftUI\n"
          "1 48 48.0 Teacher  ObjC  School\n3 192 64.0 NSKVONotifying_Teacher  ObjC  <unknown>\n",
          "f"),
      report);
  EXPECT_EQ(census.of(report.types[0]).count, 5U);
  EXPECT_EQ(census.of(report.types[1]).count, 4U);
  EXPECT_EQ(census.of(report.types[1]).measured, 60.0);
}

TEST(Counts, ListRanksByTotalAndFlagsAMismatch) {
  const Scratch scratch;
  const std::string source =
      scratch.write("A.m", with_foundation(class_with("Big", "id a[16];") + class_with("Small", "id a;") +
                                           class_with("None", "id a[40];")));
  const std::string heap =
      scratch.write("heap.txt", "2 320 160.0 Big  ObjC  App\n100 1600 16.0 Small  ObjC  App\n");
  const Json types = ivarfit_json({"list", source, "--counts", heap})["types"];
  EXPECT_THAT(names_in(types), ElementsAre("Small", "Big", "None"));
  EXPECT_EQ(types.named("Small")["total_bytes"].number(), 1600);
  EXPECT_EQ(types.named("Small")["mismatch"].dump(), "false");
  EXPECT_EQ(types.named("Big")["mismatch"].dump(), "true");
  const std::string text = run_ivarfit({"list", source, "--counts", heap}).out;
  EXPECT_THAT(text, ::testing::ContainsRegex("Big +class +136 +144 +160 .* 288 +mismatch"));
  EXPECT_THAT(text, HasSubstr("pass --allocator xzone"));
  EXPECT_THAT(run_ivarfit({"list", source, "--counts", heap, "--allocator", "xzone"}).out,
              Not(HasSubstr("ismatch")));
  EXPECT_EQ(run_ivarfit({"list", source, "--counts", scratch.write("bad.csv", "Big,1\nSmall,x")}).status, 2);
  EXPECT_EQ(run_ivarfit({"list", source, "--sort", "total"}).status, 2);
}

}  // namespace
}  // namespace ivarfit::test
