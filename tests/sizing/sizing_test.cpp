#include <gtest/gtest.h>

#include <map>

#include "sizing/instance_size.h"
#include "sizing/size_classes.h"
#include "sizing/slide.h"
#include "support/process.h"

namespace ivarfit::sizing {
namespace {

using test::Json;

Json load_case(std::string_view name) {
  return Json::parse(test::read_file(std::string(IVARFIT_SOURCE_DIR "/tests/cases/").append(name)));
}

const std::map<std::string, SizeRule> profiles{
    {"ios-arm64-magazine", {Allocator::nano, ios_limits}},
    {"macos-arm64-magazine", {Allocator::nano, mac_arm64_limits}},
    {"macos-x86_64-magazine", {Allocator::nano, mac_intel_limits}},
    {"embedded-32bit-magazine", {Allocator::nano, device_32bit_limits}},
    {"xzone", {Allocator::xzone}},
    {"nano-on-xzone", {Allocator::nano_on_xzone}},
};

/// Every bucket up to `limit`, spelled out from the table's ranges.
std::vector<std::uint64_t> buckets_of(const Json& profile, std::int64_t limit) {
  std::vector<std::uint64_t> buckets;
  std::int64_t below = 0;
  for (const Json& range : profile["ranges"].items()) {
    const std::int64_t top = range["max"].is_null() ? limit : std::min(limit, range["max"].number());
    if (range.has("bins")) {
      for (const Json& bin : range["bins"].items()) buckets.push_back(bin.number());
    } else {
      const std::int64_t quantum = range["quantum"].number();
      for (std::int64_t size = (below / quantum + 1) * quantum; size < top + quantum; size += quantum)
        buckets.push_back(size);
    }
    below = top;
  }
  return buckets;
}

TEST(SizeClasses, MatchTheTableForEveryRequest) {
  const Json table = load_case("size-classes.json")["profiles"];
  for (const auto& [name, rule] : profiles) {
    const std::vector<std::uint64_t> buckets = buckets_of(table[name], 100'000);
    for (std::uint64_t request = 0; request <= 70'000; ++request) {
      const auto bucket = std::ranges::lower_bound(buckets, request);
      ASSERT_EQ(good_size(request, rule), *bucket) << name << " " << request;
      if (request % 97 != 0) continue;
      ASSERT_EQ(previous_bucket(request, rule), bucket == buckets.begin() ? 0 : *(bucket - 1))
          << name << " " << request;
    }
  }
}

void expect_observed_blocks(const Json& seen) {
  const SizeRule& rule = profiles.at(seen["compared_with"].text());
  const std::vector<Json> exceptions = seen["sizes_not_in_profile"].items();
  for (const Json& entry : seen["sizes_and_counts"].items()) {
    const auto size = static_cast<std::uint64_t>(entry.items()[0].number());
    const bool excepted = std::ranges::count(exceptions, size, &Json::number) != 0;
    EXPECT_EQ(good_size(size, rule) == size, !excepted) << seen["id"].text() << " " << size;
  }
}

TEST(SizeClasses, MatchWhatPeopleSawOnAppleSystems) {
  for (const Json& seen : load_case("observed.json")["observations"].items()) {
    if (seen["kind"].text() == "block_sizes") expect_observed_blocks(seen);
    if (seen["kind"].text() != "request") continue;
    for (const auto& [name, rule] : profiles) {
      const bool matches = seen["matching_profiles"].dump().find('"' + name + '"') != std::string::npos;
      EXPECT_EQ(good_size(seen["request"].number(), rule) ==
                    static_cast<std::uint64_t>(seen["malloc_size"].number()),
                matches)
          << name;
    }
  }
}

TEST(InstanceSize, IsWordAlignedAndHasNoFloor) {
  EXPECT_EQ(instance_size(8, 8), 8);
  EXPECT_EQ(instance_size(33, 8), 40);
  EXPECT_EQ(instance_size(9, 4), 12);
}

TEST(InstanceSize, SlowPathHasAFloorAndDoesNotRoundExtraBytes) {
  EXPECT_EQ(slow_request(8, 8), 16);
  EXPECT_EQ(slow_request(33, 8, 3), 43);
  EXPECT_EQ(alloc_request(20, 4).bytes, 20);
  EXPECT_FALSE(alloc_request(20, 4).fast_path);
}

TEST(InstanceSize, FastPathEndsAt4080AndNeverChangesTheBucket) {
  EXPECT_EQ(fast_size_bits(24), 0x20);
  for (std::uint64_t size = 1; size < 10'000; ++size) {
    ASSERT_EQ(alloc_request(size, 8).fast_path, size <= 4080) << size;
    if (size <= 4080) ASSERT_EQ(fast_request(fast_size_bits(size)), alloc_request(size, 8).bytes);
    for (const std::uint64_t extra : {0, 1, 9}) {
      ASSERT_EQ(good_size(alloc_request(size, 8, extra).bytes), good_size(slow_request(size, 8, extra)))
          << size;
    }
  }
}

TEST(Slide, KeepsAlignmentAndNeverMovesBack) {
  EXPECT_EQ(ivar_slide(12, 13, 8), 8);
  EXPECT_EQ(ivar_slide(8, 9, 1), 1);
  EXPECT_EQ(ivar_slide(16, 12, 8), 0);
}

}  // namespace
}  // namespace ivarfit::sizing
