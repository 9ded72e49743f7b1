// Random calls, checked against a plain map of what should be live.

#include <array>
#include <map>
#include <vector>

#include "exercise.h"

namespace exercise {
namespace {

class Model {
 public:
  void run(std::size_t steps) {
    for (std::size_t step = 1; step <= steps; ++step) {
      // The heap swells and drains, so that blocks empty and pass to other size classes.
      const bool is_growing = step / (steps / 8) % 2 == 0;
      const std::uint64_t choice = random_() % 10;
      if (order_.empty() || choice < (is_growing ? 6U : 2U)) {
        allocate();
      } else if (choice < 8) {
        release();
      } else {
        resize();
      }
      if (step % (steps / 20) == 0) audit();
      if (step % (steps / 7) == 0) malloc_zone_pressure_relief(nullptr, 0);
    }
    while (!order_.empty()) release();
    audit();
  }

 private:
  struct Entry {
    std::size_t size;
    unsigned char fill;
    malloc_zone_t* zone;
  };

  void allocate() {
    malloc_zone_t* const zone = zones_[random_() % 4 == 0 ? 1 : 0];
    const std::size_t request = random_size(random_);
    const std::uint64_t form = random_() % 16;
    void* block = nullptr;
    if (form == 0) {
      const std::size_t alignment = std::size_t{8} << random_() % 17;
      block = malloc_zone_memalign(zone, alignment, request);
      REQUIRE(reinterpret_cast<std::uintptr_t>(block) % alignment == 0);
    } else {
      block = form % 2 == 0 ? malloc_zone_malloc(zone, request) : malloc_zone_calloc(zone, 1, request);
      REQUIRE(malloc_size(block) == malloc_good_size(request));
      if (form % 2 != 0) REQUIRE(holds_only(block, malloc_size(block), 0));
    }
    enter(block, request, zone);
  }

  void release() {
    const auto [block, entry] = take_any();
    malloc_zone_free(entry.zone, block);
    REQUIRE(malloc_size(block) == 0);
  }

  void resize() {
    const auto [block, entry] = take_any();
    const std::size_t request =
        random_() % 2 == 0 ? random_size(random_) : entry.size * (2 + random_() % 5) / 4;
    void* const moved = malloc_zone_realloc(entry.zone, block, request);
    REQUIRE(holds_only(moved, std::min(request, entry.size), entry.fill));
    enter(moved, request, entry.zone);
  }

  void enter(void* pointer, std::size_t request, malloc_zone_t* zone) {
    char* const block = static_cast<char*>(pointer);
    const std::size_t size = malloc_size(block);
    REQUIRE(size >= std::max<std::size_t>(request, 16));
    REQUIRE(reinterpret_cast<std::uintptr_t>(block) % 16 == 0);
    REQUIRE(malloc_zone_from_ptr(block) == zone);
    REQUIRE(malloc_size(block + 1 + random_() % (size - 1)) == 0);

    const auto after = live_.lower_bound(block);
    REQUIRE(after == live_.end() || block + size <= after->first);
    REQUIRE(after == live_.begin() || std::prev(after)->first + std::prev(after)->second.size <= block);

    const auto fill = static_cast<unsigned char>(1 + random_() % 255);
    std::memset(block, fill, size);
    live_[block] = {size, fill, zone};
    order_.push_back(block);
  }

  std::pair<char*, Entry> take_any() {
    std::swap(order_[random_() % order_.size()], order_.back());
    char* const block = order_.back();
    order_.pop_back();
    const Entry entry = live_.extract(block).mapped();
    REQUIRE(malloc_size(block) == entry.size);
    REQUIRE(holds_only(block, entry.size, entry.fill));
    return {block, entry};
  }

  /// The created zone holds nothing but the model's blocks, so its figures must match exactly.
  void audit() {
    REQUIRE(malloc_zone_check(nullptr));
    std::map<char*, std::size_t> expected;
    std::size_t total = 0;
    for (const auto& [block, entry] : live_) {
      if (entry.zone != zones_[1]) continue;
      expected[block] = entry.size;
      total += entry.size;
    }
    REQUIRE(statistics(zones_[1]).blocks_in_use == expected.size());
    REQUIRE(statistics(zones_[1]).size_in_use == total);

    std::map<char*, std::size_t> walked;
    const auto note = [](void* context, void* block, std::size_t size) {
      REQUIRE(static_cast<decltype(walked)*>(context)->emplace(static_cast<char*>(block), size).second);
    };
    REQUIRE(ivarfit_malloc_walk(zones_[1], note, &walked));
    REQUIRE(walked == expected);
  }

  Random random_{20240229};
  std::array<malloc_zone_t*, 2> zones_{malloc_default_zone(), malloc_create_zone(0, 0)};
  std::map<char*, Entry> live_;
  std::vector<char*> order_;
};

}  // namespace

void run_model(std::size_t steps) { Model().run(steps); }

}  // namespace exercise
