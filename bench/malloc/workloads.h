#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// What runs in the child, on whichever allocator is preloaded.
namespace ivarfit::bench {

enum class Rival : std::uint8_t {
  fastest_in_mean,  ///< The fastest peer; the row counts in the mean for small objects.
  fastest,
  mimalloc,
};

struct Workload {
  std::string_view name;
  const char* title;
  /// Nanoseconds of CPU time for one allocation and its free.
  double (*run)();
  Rival rival;
};

std::span<const Workload> workloads();

struct Footprint {
  std::string_view name;
  const char* title;
  /// Resident bytes.
  double (*run)();
};

std::span<const Footprint> footprints();

struct Residency {
  double bytes_per_object;
  /// Of what the objects took, once they are freed and the allocator is asked to give memory back.
  double share_returned;
};

Residency measure_residency(std::size_t object_size);

}  // namespace ivarfit::bench
