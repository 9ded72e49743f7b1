#include <gtest/gtest.h>
#include <pthread.h>
#include <sys/wait.h>

#include <array>
#include <atomic>
#include <latch>
#include <semaphore>
#include <set>
#include <thread>

#include "support.h"

namespace ivarfit::test {
namespace {

TEST(Threads, ADeadThreadsFreeSlotsAreReused) {
  Blocks blocks;
  std::thread([&] { blocks = allocate_many(100'000, 80); }).join();
  const std::size_t held = statistics().size_allocated;
  for (std::size_t index = 0; index < blocks.size(); index += 2) free(blocks[index]);
  for (std::size_t index = 0; index < blocks.size(); index += 2) blocks[index] = malloc(80);
  EXPECT_LE(statistics().size_allocated, held + megabyte / 4);
  free_all(blocks);
}

TEST(Threads, ShortLivedThreadsLeaveNoTrail) {
  Blocks survivors(2000);
  const std::ptrdiff_t before = process_memory().resident;
  for (void*& survivor : survivors) std::thread([&] { survivor = malloc(80); }).join();
  EXPECT_LT(process_memory().resident - before, 2 * megabyte);
  free_all(survivors);
}

TEST(Threads, AProducerGetsItsSlotsBack) {
  const std::size_t held = statistics().size_allocated;
  Blocks message;
  std::binary_semaphore sent(0);
  std::binary_semaphore received(0);
  constexpr int rounds = 200;
  const std::jthread consumer([&] {
    for (int round = 0; round < rounds; ++round) {
      sent.acquire();
      free_all(message);
      received.release();
    }
  });
  for (int round = 0; round < rounds; ++round) {
    message = allocate_many(1000, 240);
    sent.release();
    received.acquire();
  }
  EXPECT_LT(statistics().size_allocated, held + 4 * megabyte);
}

TEST(Threads, DeliveredFreesAreReusedBeforeNewSlotsAreCut) {
  malloc_zone_pressure_relief(nullptr, 0);
  std::set<void*> addresses;
  for (int turn = 0; turn < 50; ++turn) {
    void* const block = malloc(3000);
    addresses.insert(block);
    std::thread(free, block).join();
  }
  EXPECT_LE(addresses.size(), 2);
}

/// Runs `work` on each of `count` threads, one after another, and then `measure` while they all sleep.
void with_idle_threads(std::size_t count, auto work, auto measure) {
  std::binary_semaphore finished(0);
  std::latch measured(1);
  std::vector<std::jthread> threads(count);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      work();
      finished.release();
      measured.wait();
    });
    finished.acquire();
  }
  measure();
  measured.count_down();
}

TEST(Threads, IdleThreadsKeepLittle) {
  constexpr std::size_t thread_count = 100;
  constexpr std::size_t burst_size = megabyte / 2;
  const auto burst = [] {
    Blocks blocks;
    for (std::size_t size = 16; size < 8192; size += size / 16 + 16) {
      blocks.push_back(memset(malloc(size), 1, size));
      blocks.push_back(memset(malloc(size), 1, size));
    }
    free_all(blocks);
  };
  malloc_zone_pressure_relief(nullptr, 0);
  const std::ptrdiff_t before = process_memory().resident;
  with_idle_threads(thread_count, burst, [&] {
    EXPECT_LT(process_memory().resident - before, thread_count * burst_size / 4);
    EXPECT_TRUE(malloc_zone_check(nullptr));
  });
}

TEST(ThreadsDeathTest, DamageIsFoundInABlockThatWasHandedBack) {
  const auto damage = [] {
    auto* const block = static_cast<char*>(malloc(720));
    free(block);
    block[0] ^= 0x10;
    free(malloc(720));
  };
  const auto damage_in_a_crowd = [&] {
    malloc_zone_pressure_relief(nullptr, 0);
    with_idle_threads(10, [] { free(malloc(1)); }, [&] { std::thread(damage).join(); });
  };
  EXPECT_DEATH(damage_in_a_crowd(), "damaged free list");
}

TEST(Threads, StatisticsCountFreesThatAreStillOnTheirWay) {
  const Blocks blocks = allocate_many(10, 48);
  std::thread([&] {
    free(malloc(1));
    const malloc_statistics_t before = statistics();
    free_all(blocks);
    EXPECT_EQ(statistics().blocks_in_use, before.blocks_in_use - 10);
    EXPECT_EQ(statistics().size_in_use, before.size_in_use - 480);
    EXPECT_EQ(malloc_size(blocks[0]), 0);
  }).join();
}

TEST(Threads, DestructorsThatRunAfterOursCanAllocate) {
  static pthread_key_t key;
  static int calls = 0;
  pthread_key_create(&key, [](void* block) {
    EXPECT_EQ(malloc_size(block), 112);
    free(block);
    if (++calls < 3) pthread_setspecific(key, malloc(100));
  });
  std::thread([] { pthread_setspecific(key, malloc(100)); }).join();
  EXPECT_EQ(calls, 3);
  EXPECT_TRUE(malloc_zone_check(nullptr));
  pthread_key_delete(key);
}

/// Gives the child's exit status.
int in_child(auto work) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(work() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

TEST(Fork, AChildCanUseAHeapThatOtherThreadsWereChanging) {
  malloc_zone_t* const zone = malloc_create_zone(0, 0);
  std::array<std::atomic<void*>, 1024> exchange{};
  const auto churn = [&](std::size_t step) {
    const std::size_t size = step % 101 == 0 ? 200'000 : step % 997;
    void* const block = step % 7 == 0 ? malloc_zone_malloc(zone, size) : malloc(size);
    free(exchange[step * 31 % exchange.size()].exchange(block));
  };
  {
    std::array<std::jthread, 3> workers;
    for (std::jthread& worker : workers) {
      worker = std::jthread([&](const std::stop_token& stop) {
        for (std::size_t step = 0; !stop.stop_requested(); ++step) churn(step);
      });
    }
    const auto use_heap = [&] {
      for (std::size_t step = 0; step < 3000; ++step) churn(step);
      std::thread(churn, 1).join();
      malloc_zone_pressure_relief(nullptr, 0);
      return malloc_zone_check(nullptr) != 0;
    };
    for (int round = 0; round < 50; ++round) ASSERT_EQ(in_child(use_heap), 0);
  }
  for (const std::atomic<void*>& block : exchange) free(block);
  malloc_destroy_zone(zone);
}

TEST(Fork, AChildReusesTheBlocksOfThreadsThatItLost) {
  Blocks blocks;
  std::binary_semaphore filled(0);
  std::binary_semaphore forked(0);
  const std::jthread owner([&] {
    blocks = allocate_many(100'000, 80);
    filled.release();
    forked.acquire();
  });
  filled.acquire();
  const auto refill_half = [&] {
    const std::size_t held = statistics().size_allocated;
    for (std::size_t index = 0; index < blocks.size(); index += 2) free(blocks[index]);
    for (std::size_t index = 0; index < blocks.size(); index += 2) blocks[index] = malloc(80);
    return statistics().size_allocated <= held + megabyte / 4;
  };
  EXPECT_EQ(in_child(refill_half), 0);
  forked.release();
  free_all(blocks);
}

}  // namespace
}  // namespace ivarfit::test
