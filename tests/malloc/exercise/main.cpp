// usage: malloc_exercise model STEPS | stress STEPS | sizes LARGEST_REQUEST:QUANTUM...
// The last range has no largest request.

#include <span>
#include <string_view>

#include "exercise.h"

namespace exercise {
namespace {

std::size_t expected_size(std::span<char*> ranges, std::size_t request) {
  request = std::max<std::size_t>(request, 1);
  for (const char* const range : ranges) {
    if (range[0] != ':' && request > std::strtoul(range, nullptr, 10)) continue;
    const std::size_t quantum = std::strtoul(std::strchr(range, ':') + 1, nullptr, 10);
    return (request + quantum - 1) / quantum * quantum;
  }
  return 0;
}

void run_sizes(std::span<char*> ranges) {
  malloc_zone_t* const created = malloc_create_zone(0, 0);
  const auto check = [&](std::size_t request) {
    const std::size_t expected = expected_size(ranges, request);
    REQUIRE(malloc_good_size(request) == expected);
    for (malloc_zone_t* const zone : {malloc_default_zone(), created}) {
      void* const block = malloc_zone_malloc(zone, request);
      REQUIRE(malloc_size(block) == expected);
      malloc_zone_free(zone, block);
    }
  };
  for (std::size_t request = 0; request <= 40'000; ++request) check(request);
  for (std::size_t edge = 49'152; edge < 400'000'000; edge += edge / 32'768 * 16'384) {
    for (const std::size_t request : {edge - 1, edge, edge + 1}) check(request);
  }
}

}  // namespace
}  // namespace exercise

// A thread takes many heaps' locks only while it holds the heap list's, so their order does not matter.
// NOLINTNEXTLINE(bugprone-reserved-identifier): ThreadSanitizer's name.
extern "C" const char* __tsan_default_suppressions() { return "deadlock:AllHeapsLocked\n"; }

int main(int argc, char** argv) {
  REQUIRE(argc >= 3);
  const std::string_view test = argv[1];
  if (test == "sizes") {
    exercise::run_sizes({argv + 2, argv + argc});
  } else if (test == "model") {
    exercise::run_model(std::strtoul(argv[2], nullptr, 10));
  } else {
    REQUIRE(test == "stress");
    exercise::run_stress(std::strtoul(argv[2], nullptr, 10));
  }
}
