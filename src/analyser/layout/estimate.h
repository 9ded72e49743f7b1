#pragma once

#include <cstdint>
#include <optional>

#include "model/model.h"

namespace ivarfit {

/// The sizes of a class under one of the system's, whose own size comes from our table.
struct Estimate {
  std::uint32_t os_version = 0;
  sizing::Allocator allocator = sizing::Allocator::nano;
  /// Its class_getInstanceSize.
  std::uint64_t size = 0;
  std::uint64_t plus_or_minus = 0;
  std::uint64_t malloc_size = 0;
  /// The buckets at the two ends of the range.
  std::uint64_t least_malloc_size = 0;
  std::uint64_t most_malloc_size = 0;

  [[nodiscard]] bool spans_buckets() const { return least_malloc_size != most_malloc_size; }
};

/// Absent unless the type rests on the table. With an OS version its figures are also those of cost_of().
std::optional<Estimate> estimate_of(const Type& type, const Report& report);

/// The report's own allocator if one was chosen, and else that of the newest release.
sizing::Allocator allocator_for_estimates(const Report& report);

/// The other allocator that today's devices may have, where nobody has said which one matters.
std::optional<sizing::Allocator> rival_allocator(const Report& report);

}  // namespace ivarfit
