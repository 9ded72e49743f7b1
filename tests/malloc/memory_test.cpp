#include <gtest/gtest.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <semaphore>
#include <thread>

#include "malloc/block_map.h"
#include "malloc/retention.h"
#include "support.h"

namespace ivarfit::test {
namespace {

double resident() { return static_cast<double>(process_memory().resident); }

class Memory : public testing::Test {
 protected:
  void fill(std::size_t size) {
    for (void*& block : blocks_) block = memset(malloc(size), 1, size);
  }

  double start_measuring() {
    std::ranges::fill(blocks_, this);
    malloc_zone_pressure_relief(nullptr, 0);
    return resident();
  }

  Blocks blocks_ = Blocks(2'000'000);
};

TEST_F(Memory, ObjectsCostTheirSlotsAndGoBack) {
  for (const std::size_t size : {16, 48}) {
    const double before = start_measuring();
    const auto slots = static_cast<double>(blocks_.size() * size);
    fill(size);
    EXPECT_NEAR(resident() - before, slots, 0.02 * slots);
    free_all(blocks_);
    EXPECT_GT(malloc_zone_pressure_relief(nullptr, 0), 0);
    EXPECT_LT(resident() - before, 0.05 * slots);
  }
}

TEST_F(Memory, MostGoesBackUnasked) {
  const double before = start_measuring();
  fill(96);
  const double taken = resident() - before;
  free_all(blocks_);
  EXPECT_LT(resident() - before, taken / 4);
}

TEST_F(Memory, ASleepingThreadsBlocksGoBack) {
  const double before = start_measuring();
  std::binary_semaphore filled(0);
  std::binary_semaphore measured(0);
  const std::jthread owner([&] {
    fill(32);
    filled.release();
    measured.acquire();
  });
  filled.acquire();
  const double taken = resident() - before;
  free_all(blocks_);
  malloc_zone_pressure_relief(nullptr, 0);
  EXPECT_LT(resident() - before, taken / 10);
  measured.release();
}

TEST(Reuse, EmptyBlocksServeOtherSizeClasses) {
  malloc_zone_pressure_relief(nullptr, 0);
  free_all(allocate_many(16 * megabyte / 256, 256));
  const double before = resident();
  const Blocks blocks = allocate_many(12 * megabyte / 512, 512);
  EXPECT_LT(resident() - before, 2 * megabyte);
  free_all(blocks);
}

TEST(Reuse, AFreedLargeBufferIsSplitAndJoinedAgain) {
  malloc_zone_pressure_relief(nullptr, 0);
  free_all(allocate_many(1, 24 * megabyte));
  const double before = resident();
  const Blocks parts = allocate_many(4, 6 * megabyte);
  EXPECT_LT(resident() - before, megabyte);
  for (const std::size_t index : {0, 2, 3, 1}) free(parts[index]);

  const auto* const whole = static_cast<char*>(calloc(1, 24 * megabyte));
  EXPECT_EQ(whole, std::ranges::min(parts));
  EXPECT_EQ(std::count(whole, whole + 24 * megabyte, 0), 24 * megabyte);
  free(const_cast<char*>(whole));
  EXPECT_GE(malloc_zone_pressure_relief(nullptr, 0), 24 * megabyte);
}

TEST(Reuse, ACutOfALargeBufferGrowsWithoutHarmToItsNeighbour) {
  malloc_zone_pressure_relief(nullptr, 0);
  free(malloc(12 * megabyte));
  Blocks parts = allocate_many(3, 4 * megabyte);
  parts[1] = memset(realloc(parts[1], 9 * megabyte), 2, 9 * megabyte);
  for (const std::size_t index : {0, 2}) {
    const auto* const bytes = static_cast<char*>(parts[index]);
    EXPECT_EQ(std::count(bytes, bytes + 4 * megabyte, 1), 4 * megabyte);
  }
  free_all(parts);
}

TEST(Reuse, ReliefStopsNearItsGoal) {
  free_all(allocate_many(24 * megabyte / 256, 256));
  const std::size_t released = malloc_zone_pressure_relief(malloc_default_zone(), megabyte);
  EXPECT_GE(released, megabyte);
  EXPECT_GT(malloc_zone_pressure_relief(nullptr, 0), 0);
}

TEST(Reuse, BlocksThatShareAHintAreStillFreed) {
  const malloc_statistics_t before = statistics();
  {
    const Blocks blocks = allocate_many(10'000, 48);
    void* const far_away = malloc(1000);
    // What a heap of more than 16 GiB would do to the hints.
    for (void* const block : blocks) {
      nano::ivarfit_private_block_hints[nano::unit_of(block) % nano::hint_count] =
          nano::guess_block(far_away);
    }
    free_all(blocks);
    free(far_away);
  }
  EXPECT_EQ(statistics().size_in_use, before.size_in_use);
  EXPECT_TRUE(malloc_zone_check(nullptr));
}

/// Allocates until memory runs out, then frees it all. Gives the bytes that it got.
std::size_t exhaust(std::size_t size) {
  void* chain = nullptr;
  std::size_t total = 0;
  while (void* const block = malloc(size)) {
    *static_cast<void**>(block) = std::exchange(chain, block);
    total += malloc_size(block);
  }
  const bool said_why = errno == ENOMEM;
  while (chain != nullptr) free(std::exchange(chain, *static_cast<void**>(chain)));
  return said_why ? total : 0;
}

[[noreturn]] void exhaust_each_tier_under_a_limit() {
  constexpr std::size_t room = 128 * megabyte;
  const rlim_t limit = process_memory().address_space + room;
  const rlimit limits{limit, limit};
  setrlimit(RLIMIT_AS, &limits);
  for (const std::size_t size : {256, 10'000'000, 5000, 1'000'000, 100}) {
    if (exhaust(size) < room * 3 / 4) _exit(1);
  }
  _exit(malloc_zone_check(nullptr) != 0 ? 0 : 2);
}

TEST(LimitDeathTest, AllOfALimitedAddressSpaceServesAnySize) {
  EXPECT_EXIT(exhaust_each_tier_under_a_limit(), testing::ExitedWithCode(0), "");
}

[[noreturn]] void align_vastly_under_a_limit() {
  constexpr std::size_t size = 2048 * megabyte;
  const rlimit limits{size * 3 / 2, size * 3 / 2};
  setrlimit(RLIMIT_DATA, &limits);
  auto* const block = static_cast<char*>(aligned_alloc(size, size / 8 * 5));
  if (!is_aligned(block, size)) _exit(1);
  block[0] = block[size / 8 * 5 - 1] = 1;
  _exit(aligned_alloc(size, size) == nullptr ? 0 : 2);
}

TEST(LimitDeathTest, AlignmentTakesNoShareOfALimitOnData) {
  EXPECT_EXIT(align_vastly_under_a_limit(), testing::ExitedWithCode(0), "");
}

constexpr std::size_t allowance = nano::Retention::base_allowance;
constexpr std::uint64_t period = nano::Retention::period_milliseconds;

TEST(Retention, PurgesWhatAWholePeriodDidNotNeed) {
  nano::Retention retention;
  EXPECT_EQ(retention.excess(10 * megabyte, 0, period), 0);
  EXPECT_EQ(retention.excess(4 * megabyte, 0, period + 1), 0);
  EXPECT_EQ(retention.excess(10 * megabyte, 0, 2 * period), 4 * megabyte);
}

TEST(Retention, AllowsMoreToAProgramThatTakesMemoryBack) {
  nano::Retention retention;
  const std::size_t purged = retention.excess(2 * allowance, 0, 0);
  EXPECT_GT(purged, allowance);
  retention.note_fresh_memory(purged);
  EXPECT_EQ(retention.excess(2 * allowance, 0, 1), 0);
}

}  // namespace
}  // namespace ivarfit::test
