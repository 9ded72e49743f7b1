#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>

#include <malloc/malloc.h>

#define REQUIRE(condition) exercise::require(condition, #condition, __FILE__, __LINE__)

// The tests call the default zone by name, since ThreadSanitizer keeps malloc for itself.
namespace exercise {

using Random = std::mt19937_64;

inline void require(bool holds, const char* condition, const char* file, int line) {
  if (holds) return;
  std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
  std::abort();
}

void run_model(std::size_t steps);
void run_stress(std::size_t steps);

/// Mostly nano sizes, with every tier and the largest blocks now and then.
inline std::size_t random_size(Random& random) {
  const std::uint64_t tier = random() % 4000;
  if (tier < 3000) return random() % 257;
  if (tier < 3700) return random() % 1100;
  if (tier < 3970) return random() % 20'000;
  if (tier < 3998) return random() % 300'000;
  return random() % 5'000'000;
}

inline bool holds_only(const void* start, std::size_t size, unsigned char value) {
  const auto* const bytes = static_cast<const unsigned char*>(start);
  return size == 0 || (bytes[0] == value && std::memcmp(bytes, bytes + 1, size - 1) == 0);
}

inline malloc_statistics_t statistics(malloc_zone_t* zone) {
  malloc_statistics_t result{};
  malloc_zone_statistics(zone, &result);
  return result;
}

}  // namespace exercise
