#pragma once

#include <cstdint>
#include <optional>

#include "model/model.h"

namespace ivarfit {

/// Where the bytes of one heap-allocated instance go. The five parts add up to `malloc_size`.
struct Cost {
  /// A record's sizeof, or a class's class_getInstanceSize.
  std::uint64_t size = 0;
  /// What malloc is asked for; 0 for a Swift value.
  std::uint64_t request = 0;
  /// A Swift value has no block of its own, so this is its stride, which reports must not call malloc_size.
  std::uint64_t malloc_size = 0;

  std::uint64_t inherited = 0;
  std::uint64_t fields = 0;
  std::uint64_t holes = 0;
  std::uint64_t tail_padding = 0;
  std::uint64_t slack = 0;

  [[nodiscard]] std::uint64_t waste() const { return holes + tail_padding + slack; }
  [[nodiscard]] double waste_percent() const;
  /// Adds `count` instances. The sums stop at the largest number.
  void add(const Cost& one, std::uint64_t count = 1);
};

/// Absent when the type's size is not known. Chains must be resolved.
std::optional<Cost> cost_of(const Type& type, Target target, sizing::Allocator allocator);

inline std::optional<Cost> cost_of(const Type& type, const Report& report) {
  return cost_of(type, report.target, report.allocator);
}

/// The bucket under xzone, where the target can have xzone and that is not the report's own answer.
std::optional<std::uint64_t> other_size_under_xzone(const Cost& cost, const Report& report);

}  // namespace ivarfit
