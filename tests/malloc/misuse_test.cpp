#include <gtest/gtest.h>

#include <array>
#include <cstdio>
#include <string>
#include <thread>

#include "support.h"

namespace ivarfit::test {
namespace {

/// A pattern for a message that has `pointer` between two phrases.
std::string message(const char* before, const void* pointer, const char* after = "") {
  std::array<char, 200> text{};
  std::snprintf(text.data(), text.size(), "^ivarfit malloc: %s %p%s", before, pointer, after);
  return text.data();
}

// The statement runs in a forked child, so addresses are the same there.
#define EXPECT_ABORT(statement, pattern) EXPECT_EXIT(statement, testing::KilledBySignal(SIGABRT), pattern)

void free_twice(void* block) {
  free(block);
  free(block);
}

/// A thread's first frees go straight to their owner; later ones wait in its outbox.
void on_busy_thread(auto work) {
  std::thread([&] {
    free(malloc(1));
    work();
  }).join();
}

TEST(MisuseDeathTest, DoubleFree) {
  for (const std::size_t size : one_of_each_tier) {
    void* const block = malloc(size);
    EXPECT_ABORT(free_twice(block), message("double free of", block));
    EXPECT_ABORT(std::thread(free_twice, block).join(), message("double free of", block));
    EXPECT_ABORT(on_busy_thread([&] { free_twice(block); }), message("double free of", block));
    EXPECT_ABORT((free(block), free(realloc(block, 8))), message("realloc after free of", block));
    free(block);
  }
}

TEST(MisuseDeathTest, DoubleFreeWithOthersBetween) {
  const Blocks blocks = allocate_many(10'000, 48);
  void* const victim = blocks[5000];
  const std::string pattern = message("double free of", victim);
  EXPECT_ABORT((free(victim), free(blocks[5001]), free(victim)), pattern);
  EXPECT_ABORT((free_all(blocks), free(victim)), pattern);
  EXPECT_ABORT((free_all(blocks), malloc_zone_pressure_relief(nullptr, 0), free(victim)), pattern);
  free_all(blocks);
}

TEST(MisuseDeathTest, DoubleFreeInAZone) {
  malloc_zone_t* const zone = malloc_create_zone(0, 0);
  void* const block = malloc_zone_malloc(zone, 40);
  EXPECT_ABORT(free_twice(block), message("double free of", block, ", a 48-byte block"));
  EXPECT_ABORT((malloc_destroy_zone(zone), free(block)), message("double free of", block));
  malloc_destroy_zone(zone);
}

TEST(MisuseDeathTest, InteriorPointer) {
  for (const std::size_t size : one_of_each_tier) {
    char* const block = static_cast<char*>(malloc(size));
    for (char* const inside : {block + 1, block + 16, block + size - 8}) {
      EXPECT_ABORT(free(inside), message("free of interior pointer", inside));
    }
    EXPECT_ABORT(free(realloc(block + 16, 8)),
                 message("realloc of interior pointer", block + 16, ", 16 bytes"));
    free(block);
  }
}

TEST(MisuseDeathTest, ALiveSlotsAddressWithHighBitsSet) {
  for (const std::size_t size : {16, 48, 4096, 131'072}) {
    void* const block = malloc(size);
    for (const int bit : {34, 40, 56, 63}) {
      void* const wild =
          reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(block) ^ std::uintptr_t{1} << bit);
      EXPECT_ABORT(free(wild), message("free of foreign pointer", wild));
    }
    free(block);
  }
}

TEST(MisuseDeathTest, InteriorPointerFromAnotherThread) {
  const Blocks blocks = allocate_many(3, 208);
  char* const inside = static_cast<char*>(blocks[1]) + 16;
  EXPECT_ABORT(on_busy_thread([&] { free(blocks[2]), free(inside); }),
               message("free of interior pointer", inside));
  free_all(blocks);
}

TEST(MisuseDeathTest, ForeignPointer) {
  alignas(16) static std::array<char, 32> in_data;
  alignas(16) std::array<char, 32> on_stack{};
  malloc_zone_t* const zone = malloc_create_zone(0, 0);
  char* const never_handed_out = static_cast<char*>(malloc_zone_malloc(zone, 48)) + 48;
  for (void* const pointer : Blocks{&in_data, &on_stack, never_handed_out, reinterpret_cast<void*>(16)}) {
    EXPECT_ABORT(free(pointer), message("free of foreign pointer", pointer));
    EXPECT_ABORT(free(realloc(pointer, 8)), message("realloc of foreign pointer", pointer));
  }
  malloc_destroy_zone(zone);
}

void free_and_damage(void* block, std::size_t offset) {
  free(block);
  static_cast<char*>(block)[offset] ^= 0x10;
}

TEST(MisuseDeathTest, DamagedFreeListIsFoundAtReuse) {
  for (const std::size_t size : {40, 600, 5000, 50'000}) {
    void* const block = malloc(size);
    const std::string pattern = message("damaged free list:", block);
    for (const std::size_t offset : {0, 7, 8, 15}) {
      EXPECT_ABORT((free_and_damage(block, offset), free(malloc(size))), pattern);
    }
    EXPECT_ABORT((free_and_damage(block, 0), free(calloc(1, size))), pattern);
    free(block);
  }
}

TEST(MisuseDeathTest, DamagedFreeListIsFoundWhenItsBlockEmpties) {
  Blocks blocks = allocate_many(10'000, 48);
  void* const victim = std::exchange(blocks[5000], nullptr);
  EXPECT_ABORT((free_and_damage(victim, 0), free_all(blocks)), message("damaged free list:", victim));
  EXPECT_ABORT(on_busy_thread([&] { free_and_damage(victim, 0); }), message("damaged free list:", victim));
  free(victim);
  free_all(blocks);
}

TEST(MisuseDeathTest, TheCheckerFindsDamage) {
  void* const block = malloc(208);
  EXPECT_EXIT((free_and_damage(block, 0), _exit(malloc_zone_check(nullptr))), testing::ExitedWithCode(0),
              message("damaged free list:", block));
  free(block);
  EXPECT_TRUE(malloc_zone_check(nullptr));
}

TEST(Misuse, ACopyOfAFreedSlotIsNoDoubleFree) {
  const Blocks blocks = allocate_many(2, 48);
  free(blocks[0]);
  memcpy(blocks[1], blocks[0], 48);
  EXPECT_EQ(malloc_size(blocks[1]), 48);
  free(blocks[1]);
}

}  // namespace
}  // namespace ivarfit::test
