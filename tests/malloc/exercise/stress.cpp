// Threads come and go, and trade blocks of every size, while another checks, walks and trims the heap.

#include <array>
#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "exercise.h"

namespace exercise {
namespace {

constexpr std::size_t thread_count = 8;
constexpr std::size_t generations = 4;

class Stress {
 public:
  void run(std::size_t steps) {
    // The C library keeps some blocks for each thread stack that it caches, so fill that cache first.
    run_generations(0);
    const malloc_statistics_t before = statistics(nullptr);
    run_generations(steps);
    const malloc_statistics_t after = statistics(nullptr);
    REQUIRE(after.blocks_in_use == before.blocks_in_use);
    REQUIRE(after.size_in_use == before.size_in_use);
    REQUIRE(malloc_zone_check(nullptr));
    malloc_zone_pressure_relief(nullptr, 0);
    REQUIRE(statistics(shared_zone_).size_allocated == 0);
    REQUIRE(statistics(nullptr).size_allocated < std::size_t{4} << 20);
  }

 private:
  void run_generations(std::size_t steps) {
    std::jthread inspector(inspect);
    for (std::size_t generation = 0; generation < generations; ++generation) {
      std::array<std::jthread, thread_count> workers;
      for (std::size_t index = 0; index < thread_count; ++index) {
        workers[index] = std::jthread([=, this] { work(generation * thread_count + index, steps / 8); });
      }
    }
    for (std::atomic<void*>& place : exchange_) release(place.exchange(nullptr));
  }

  static void inspect(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      REQUIRE(malloc_zone_check(nullptr));
      const malloc_statistics_t now = statistics(nullptr);
      REQUIRE(now.size_allocated <= now.max_size_in_use);
      malloc_zone_pressure_relief(nullptr, 0);
      const auto check_size = [](void*, void*, std::size_t size) { REQUIRE(size == malloc_good_size(size)); };
      REQUIRE(ivarfit_malloc_walk(nullptr, check_size, nullptr));
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }

  void work(std::uint64_t seed, std::size_t steps) {
    Random random(seed);
    std::vector<void*> own;
    for (std::size_t step = 0; step < steps; ++step) {
      own.push_back(allocate(random, random_size(random)));
      if (random() % 512 == 0) {
        // A burst of one size fills whole blocks, which other threads then empty.
        const std::size_t size = 16 + random() % 1000;
        for (int count = 0; count < 300; ++count) own.push_back(allocate(random, size));
      }
      while (!own.empty() && random() % 5 < 3) {
        std::swap(own[random() % own.size()], own.back());
        pass_on(random, own.back());
        own.pop_back();
      }
      if (random() % 2048 == 0) use_brief_zone(random);
    }
    for (void* const block : own) pass_on(random, block);
  }

  void pass_on(Random& random, void* block) {
    if (random() % 2 == 0) block = exchange_[random() % exchange_.size()].exchange(block);
    if (block != nullptr && random() % 16 == 0) {
      const unsigned char fill = *static_cast<unsigned char*>(block);
      const std::size_t old_size = malloc_size(block);
      const std::size_t size = random_size(random);
      block = malloc_zone_realloc(malloc_zone_from_ptr(block), block, size);
      REQUIRE(holds_only(block, std::min(size, old_size), fill));
      std::memset(block, fill, malloc_size(block));
    }
    release(block);
  }

  static void use_brief_zone(Random& random) {
    malloc_zone_t* const zone = malloc_create_zone(0, 0);
    for (int count = 0; count < 20; ++count)
      REQUIRE(malloc_zone_malloc(zone, random_size(random)) != nullptr);
    REQUIRE(statistics(zone).blocks_in_use == 20);
    malloc_destroy_zone(zone);
  }

  void* allocate(Random& random, std::size_t size) {
    void* const block =
        malloc_zone_calloc(random() % 16 == 0 ? shared_zone_ : malloc_default_zone(), 1, size);
    REQUIRE(malloc_size(block) == malloc_good_size(size));
    REQUIRE(holds_only(block, malloc_size(block), 0));
    return std::memset(block, static_cast<int>(1 + random() % 255), malloc_size(block));
  }

  static void release(void* block) {
    if (block == nullptr) return;
    const unsigned char fill = *static_cast<unsigned char*>(block);
    REQUIRE(fill != 0 && holds_only(block, malloc_size(block), fill));
    malloc_zone_free(malloc_default_zone(), block);
  }

  malloc_zone_t* shared_zone_ = malloc_create_zone(0, 0);
  std::array<std::atomic<void*>, 4096> exchange_{};
};

}  // namespace

void run_stress(std::size_t steps) { Stress().run(steps); }

}  // namespace exercise
