#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cerrno>
#include <span>
#include <string>

#include "support.h"

namespace ivarfit::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::vector<malloc_zone_t*> all_zones() {
  vm_address_t* addresses = nullptr;
  unsigned count = 0;
  EXPECT_EQ(malloc_get_all_zones(mach_task_self(), nullptr, &addresses, &count), KERN_SUCCESS);
  auto* const zones = reinterpret_cast<malloc_zone_t**>(addresses);
  return {zones, zones + count};
}

class CreatedZone : public testing::Test {
 protected:
  void TearDown() override { malloc_destroy_zone(zone_); }

  malloc_zone_t* zone_ = malloc_create_zone(0, 0);
};

TEST(DefaultZone, HoldsBlocksOfEverySize) {
  malloc_zone_t* const zone = malloc_default_zone();
  malloc_destroy_zone(zone);
  EXPECT_STREQ(malloc_get_zone_name(zone), "DefaultMallocZone");
  EXPECT_EQ(all_zones().front(), zone);
  for (const std::size_t size : one_of_each_tier) {
    const malloc_statistics_t before = statistics();
    char* const block = static_cast<char*>(malloc(size));
    const malloc_statistics_t during = statistics();
    EXPECT_EQ(malloc_zone_from_ptr(block), zone);
    EXPECT_EQ(zone->size(zone, block), malloc_good_size(size));
    EXPECT_TRUE(malloc_claimed_address(block + size - 1));
    EXPECT_EQ(during.blocks_in_use, before.blocks_in_use + 1);
    EXPECT_EQ(during.size_in_use, before.size_in_use + malloc_good_size(size));
    EXPECT_LE(during.size_in_use, during.size_allocated);
    EXPECT_LE(during.size_allocated, during.max_size_in_use);
    free(block);
    EXPECT_EQ(statistics().size_in_use, before.size_in_use);
  }
  int on_stack = 0;
  EXPECT_FALSE(malloc_claimed_address(&on_stack));
}

TEST_F(CreatedZone, PlainCallsWorkOnItsBlocks) {
  void* block = malloc_zone_realloc(zone_, nullptr, 1);
  for (const std::size_t size : one_of_each_tier) {
    block = reallocf(block, size);
    EXPECT_EQ(malloc_zone_from_ptr(block), zone_);
    EXPECT_EQ(zone_->size(zone_, block), malloc_good_size(size));
    EXPECT_EQ(malloc_default_zone()->size(malloc_default_zone(), block), 0);
    EXPECT_TRUE(malloc_zone_claimed_address(zone_, block));
    EXPECT_FALSE(malloc_zone_claimed_address(malloc_default_zone(), block));
    EXPECT_EQ(statistics(zone_).size_in_use, malloc_good_size(size));
  }
  free(block);
  EXPECT_EQ(statistics(zone_).blocks_in_use, 0);
}

TEST_F(CreatedZone, DestroyingItFreesLiveBlocks) {
  malloc_zone_t* const zone = malloc_create_zone(4096, 0);
  Blocks blocks;
  for (const std::size_t size : one_of_each_tier) blocks.push_back(malloc_zone_malloc(zone, size));
  EXPECT_THAT(all_zones(), Contains(zone));
  malloc_destroy_zone(zone);
  for (void* const block : blocks) EXPECT_EQ(malloc_size(block), 0);
  EXPECT_THAT(all_zones(), Not(Contains(zone)));
}

TEST_F(CreatedZone, ThereCanBeThousands) {
  std::vector<malloc_zone_t*> zones(2000);
  const unsigned before = statistics(nullptr).blocks_in_use;
  for (malloc_zone_t*& zone : zones) {
    zone = malloc_create_zone(0, 0);
    malloc_zone_malloc(zone, 1);
  }
  EXPECT_EQ(statistics(nullptr).blocks_in_use, before + zones.size());
  for (malloc_zone_t* const zone : zones) malloc_destroy_zone(zone);
  EXPECT_EQ(statistics(nullptr).blocks_in_use, before);
}

TEST_F(CreatedZone, KeepsACopyOfItsName) {
  EXPECT_EQ(malloc_get_zone_name(zone_), nullptr);
  std::string name = "Parser";
  malloc_set_zone_name(zone_, name.c_str());
  name[0] = 'X';
  malloc_set_zone_name(zone_, malloc_get_zone_name(zone_));
  EXPECT_STREQ(malloc_get_zone_name(zone_), "Parser");
  EXPECT_EQ(statistics(zone_).blocks_in_use, 0);
  malloc_set_zone_name(zone_, nullptr);
  EXPECT_EQ(malloc_get_zone_name(zone_), nullptr);
}

TEST_F(CreatedZone, AlignsAndRefuses) {
  EXPECT_TRUE(is_aligned(malloc_zone_valloc(zone_, 1), sysconf(_SC_PAGESIZE)));
  EXPECT_TRUE(is_aligned(malloc_zone_memalign(zone_, 256, 1), 256));
  for (const std::size_t alignment : {0, 4, 48})
    EXPECT_EQ(malloc_zone_memalign(zone_, alignment, 1), nullptr);
  EXPECT_EQ(malloc_zone_calloc(zone_, SIZE_MAX, 2), nullptr);
  EXPECT_EQ(errno, ENOMEM);
  EXPECT_EQ(malloc_create_zone(SIZE_MAX, 0), nullptr);
}

TEST_F(CreatedZone, AllocatesInBatches) {
  std::array<void*, 100> blocks{};
  EXPECT_EQ(malloc_zone_batch_malloc(zone_, 36, blocks.data(), blocks.size()), blocks.size());
  EXPECT_EQ(statistics(zone_).size_in_use, 48 * blocks.size());
  free(std::exchange(blocks[7], nullptr));
  malloc_zone_batch_free(zone_, blocks.data(), blocks.size());
  EXPECT_EQ(statistics(zone_).size_in_use, 0);
  EXPECT_EQ(malloc_zone_batch_malloc(zone_, SIZE_MAX, blocks.data(), blocks.size()), 0);
}

TEST_F(CreatedZone, EnumeratesAndPrintsItsBlocks) {
  void* const block = malloc_zone_malloc(zone_, 36);
  free(malloc_zone_malloc(zone_, 36));
  std::vector<vm_range_t> seen;
  const auto record = [](task_t, void* context, unsigned, vm_range_t* ranges, unsigned count) {
    for (const vm_range_t range : std::span(ranges, count))
      static_cast<decltype(seen)*>(context)->push_back(range);
  };
  zone_->introspect->enumerator(mach_task_self(), &seen, MALLOC_PTR_IN_USE_RANGE_TYPE,
                                reinterpret_cast<vm_address_t>(zone_), nullptr, record);
  ASSERT_EQ(seen.size(), 1);
  EXPECT_EQ(seen[0].address, reinterpret_cast<vm_address_t>(block));
  EXPECT_EQ(seen[0].size, 48);

  testing::internal::CaptureStdout();
  malloc_zone_print(zone_, true);
  EXPECT_THAT(testing::internal::GetCapturedStdout(), HasSubstr("1 blocks in use, 48 bytes in use"));
}

TEST_F(CreatedZone, AWalkSkipsWhatItsVisitorFreesOrAllocates) {
  struct State {
    malloc_zone_t* zone;
    std::array<void*, 100> blocks;
    int visits;
  } state{.zone = zone_};
  malloc_zone_batch_malloc(zone_, 16, state.blocks.data(), state.blocks.size());
  const auto visit = [](void* context, void*, std::size_t) {
    auto& [zone, blocks, visits] = *static_cast<State*>(context);
    if (++visits == 1) malloc_zone_batch_free(zone, blocks.data(), blocks.size());
    malloc_zone_malloc(zone, 32);
  };
  EXPECT_TRUE(ivarfit_malloc_walk(zone_, visit, &state));
  EXPECT_EQ(state.visits, 1);
}

TEST(CustomZone, IsAskedAboutPointersThatAreNotOurs) {
  alignas(16) static std::array<char, 64> only_block;
  static bool is_live = false;
  malloc_zone_t zone{
      .size = [](malloc_zone_t*, const void* pointer) -> std::size_t {
        return is_live && pointer == &only_block ? only_block.size() : 0;
      },
      .malloc = [](malloc_zone_t*, std::size_t) -> void* {
        is_live = true;
        return &only_block;
      },
      .free = [](malloc_zone_t*, void*) { is_live = false; },
      .realloc = [](malloc_zone_t*, void* pointer, std::size_t) { return pointer; },
  };
  malloc_zone_register(&zone);
  void* block = malloc_zone_malloc(&zone, 1);
  EXPECT_EQ(malloc_size(block), 64);
  EXPECT_EQ(malloc_zone_from_ptr(block), &zone);
  block = reallocf(block, 2);
  EXPECT_EQ(block, &only_block);
  EXPECT_TRUE(malloc_zone_check(nullptr));
  EXPECT_EQ(malloc_zone_memalign(&zone, 16, 1), nullptr);
  free(block);
  EXPECT_FALSE(is_live);

  block = malloc_zone_malloc(&zone, 1);
  malloc_zone_unregister(&zone);
  EXPECT_EQ(malloc_size(block), 0);
}

TEST(Zones, TypedCallsActAsThePlainOnes) {
  constexpr malloc_type_id_t type = 0x1234;
  const std::size_t page = sysconf(_SC_PAGESIZE);
  malloc_zone_t* const plain = malloc_default_zone();
  malloc_zone_t* const zone = malloc_default_purgeable_zone();
  EXPECT_NE(zone, plain);
  EXPECT_EQ(zone, malloc_default_purgeable_zone());
  void* aligned = nullptr;
  EXPECT_EQ(malloc_type_posix_memalign(&aligned, 128, 40, type), 0);

  struct Case {
    void* block;
    std::size_t size;
    malloc_zone_t* zone;
  };
  const auto cases = std::to_array<Case>({
      {malloc_type_malloc(40, type), 48, plain},
      {malloc_type_calloc(3, 40, type), 128, plain},
      {malloc_type_realloc(malloc(8), 200, type), 208, plain},
      {malloc_type_valloc(40, type), malloc_good_size(page), plain},
      {malloc_type_aligned_alloc(64, 128, type), 128, plain},
      {aligned, 128, plain},
      {malloc_type_zone_malloc(zone, 40, type), 48, zone},
      {malloc_type_zone_calloc(zone, 3, 40, type), 128, zone},
      {malloc_type_zone_realloc(zone, malloc_zone_malloc(zone, 8), 200, type), 208, zone},
      {malloc_type_zone_valloc(zone, 40, type), malloc_good_size(page), zone},
      {malloc_type_zone_memalign(zone, 64, 130, type), 192, zone},
  });
  for (const Case& each : cases) {
    EXPECT_EQ(malloc_size(each.block), each.size);
    EXPECT_EQ(malloc_zone_from_ptr(each.block), each.zone);
    if (each.zone == plain) {
      malloc_type_free(each.block, type);
    } else {
      malloc_type_zone_free(zone, each.block, type);
    }
    EXPECT_EQ(malloc_size(each.block), 0);
  }
}

}  // namespace
}  // namespace ivarfit::test
