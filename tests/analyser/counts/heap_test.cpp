// What a whole heap report says about a project. The files in cases/counts are model-written.
#include "counts/census.h"
#include "layout/chains.h"
#include "support/error.h"
#include "support/helpers.h"

namespace ivarfit::test {
namespace {

std::string counts_case(std::string_view name) {
  return fmt::format("{}/tests/cases/counts/{}", IVARFIT_SOURCE_DIR, name);
}

TEST(Heap, MatchesByBinaryAndKindUnderTheAllocatorOfItsHeader) {
  const std::vector<std::string> call{"list", counts_case("Shop.m"), "--counts", counts_case("heap.txt")};
  const Json report = ivarfit_json(call);
  const Json entry = report["types"].named("MenuEntry");
  EXPECT_EQ(entry["count"].number(), 70);
  EXPECT_EQ(entry["malloc_size"].number(), 192);
  EXPECT_EQ(entry["mismatch"].dump(), "false");
  EXPECT_EQ(report["types"].named("Attribute")["count"].number(), 0);
  EXPECT_EQ(report["heap"]["bytes"].number(), 39116603);
  EXPECT_EQ(report["heap"]["explained_bytes"].number(), 13440);
  EXPECT_THAT(names_in(report["heap"]["rest"]),
              ElementsAre("non-object", "Swift._ContiguousArrayStorage<Shop.Line>", "Attribute", "Cart",
                          "Closure context"));
  for (const char* format : {"text", "markdown", "csv", "html"}) {
    std::vector<std::string> in_format = call;
    in_format.insert(in_format.end(), {"--format", format});
    EXPECT_THAT(run_ivarfit(in_format).out, HasSubstr("non-object")) << format;
  }
  EXPECT_THAT(run_ivarfit(call).out, HasSubstr("explain under 0.1% of the heap: 13.4 KB of 39.1 MB"));
  std::vector<std::string> with_flag = call;
  with_flag.insert(with_flag.end(), {"--allocator", "nano"});
  EXPECT_EQ(ivarfit_json(with_flag)["types"].named("MenuEntry")["mismatch"].dump(), "true");
}

TEST(Heap, ReadsInstruments) {
  for (const char* name : {"instruments-plain.tsv", "instruments-units.tsv", "xctrace.xml"}) {
    const counts::Counts counts = counts::parse_counts(read_file(counts_case(name)), name);
    ASSERT_EQ(counts.rows.size(), 1U) << name;
    EXPECT_EQ(counts.rows[0].count, 70U) << name;
    EXPECT_EQ(counts.rows[0].average, 192) << name;
  }
  EXPECT_EQ(counts::parse_counts(read_file(counts_case("xctrace.xml")), "f").heap_bytes, 5013440U);
  const auto failure = [](std::string_view text) {
    return failure_of([&] { counts::parse_counts(text, "f"); }).value_or("");
  };
  EXPECT_THAT(failure("<?xml version=\"1.0\"?>\n<a>\n<row </a>"), HasSubstr("f:3: not XML"));
  EXPECT_THAT(failure("<?xml version=\"1.0\"?><trace-toc/>"), HasSubstr("xctrace export"));
}

TEST(Heap, ItsHeaderNamesTheAllocator) {
  const std::vector<std::pair<std::string, std::string>> headers{
      {"OS Version: iPhone OS 17.5 (21F79)", "nano"},
      {"OS Version: iPhone OS 18.2 (22C152)", "nano-on-xzone"},
      {"OS Version: iOS 18.4.1", "xzone"},
      {"Code Type: X86-64\nOS Version: macOS 26.0 (25A354)", "nano"},
      {"Platform: iOS Simulator\nOS Version: macOS 26.0 (25A354)", "none"},
      {"# Allocator: xzone", "xzone"}};
  for (const auto& [header, allocator] : headers) {
    const auto system =
        counts::parse_counts(header + "\nCOUNT BYTES AVG CLASS_NAME\n1 16 16.0 A\n", "f").measured_on;
    EXPECT_EQ(system ? name_of(system->allocator) : "none", allocator) << header;
  }
}

TEST(Heap, CreditsSwiftStorageToItsElements) {
  const auto value = [](Atom name, std::uint64_t size) {
    return Type{.name = name,
                .kind = Kind::swift_struct,
                .provenance = Provenance::binary,
                .compiled = {0, size},
                .as_value = {8}};
  };
  Report report{.types = {value("Shop.Line", 33), value("Shop.Key", 8)}};
  resolve_chains(report);
  const counts::Census census(
      counts::parse_counts(
          "10 4320 432.0 Swift._ContiguousArrayStorage<Shop.Line>  Swift  libswiftCore.dylib\n"
          "1 552 552.0 Swift._DictionaryStorage<Shop.Key, Shop.Line>  Swift  libswiftCore.dylib\n"
          "5 800 160.0 Swift._ContiguousArrayStorage<SwiftUI.Line>  Swift  libswiftCore.dylib\n",
          "f"),
      report);
  EXPECT_EQ(census.of(report.types[0]).count, 100U + 10U);
  EXPECT_EQ(census.total_of(report.types[0]).bytes, 4320 + 460);
  EXPECT_EQ(census.total_of(report.types[1]).bytes, 92);
  EXPECT_EQ(census.share()->explained_bytes, 4872U);
  EXPECT_EQ(census.strangers().size(), 1U);
}

TEST(Heap, CountsEstimatesAndLowerBoundsAndMarksThem) {
  const Scratch scratch;
  const std::string source = scratch.write("A.m", R"(#import <UIKit/UIKit.h>
    @interface Vendor : NSObject @end
    @interface View : UIView { id a; } @end @implementation View @end
    @interface Plugin : Vendor { id a, b; } @end @implementation Plugin @end)");
  const std::vector<std::string> call{"list", source, "--counts",
                                      scratch.write("c.csv", "View,10\nPlugin,10")};
  const Json types = ivarfit_json(call)["types"];
  EXPECT_EQ(types.named("View")["total_bytes"].number(), 4480);
  EXPECT_EQ(types.named("View")["total_basis"].text(), "estimated");
  EXPECT_EQ(types.named("Plugin")["total_bytes"].number(), 320);
  EXPECT_EQ(types.named("Plugin")["total_basis"].text(), "lower_bound");
  EXPECT_THAT(run_ivarfit(call).out, testing::AllOf(HasSubstr("~4480"), HasSubstr("≥320")));
}

}  // namespace
}  // namespace ivarfit::test
