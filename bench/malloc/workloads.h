#pragma once

#include <cstddef>
#include <span>
#include <string_view>

// What runs in the child, on whichever allocator is preloaded.
namespace ivarfit::bench {

struct Workload {
  std::string_view name;
  const char* title;
  /// Nanoseconds of CPU time for one allocation and its free.
  double (*run)();
  /// Judged against the fastest peer; the others are judged against mimalloc.
  bool is_small_objects;
};

std::span<const Workload> workloads();

struct Residency {
  double bytes_per_object;
  /// Of what the objects took, once they are freed and the allocator is asked to give memory back.
  double share_returned;
};

Residency measure_residency(std::size_t object_size);

}  // namespace ivarfit::bench
