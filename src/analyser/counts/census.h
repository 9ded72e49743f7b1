#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "counts/counts.h"
#include "model/model.h"

namespace ivarfit::counts {

/// The live instances of one type.
struct Live {
  std::uint64_t count = 0;
  /// Their mean malloc_size, where it was measured.
  std::optional<double> measured;
  double rounding = 0;

  /// Whether `malloc_size` is the measured size, as far as the file's rounding can tell.
  [[nodiscard]] bool agrees_with(std::uint64_t malloc_size) const;
};

/// Counts, matched to the types of one report.
class Census {
 public:
  Census(std::span<const CountRow> rows, const Report& report);

  /// A count of 0 for a type that the file does not name.
  [[nodiscard]] Live of(const Type& type) const;
  /// What all its instances take: by prediction, or else by measurement.
  [[nodiscard]] std::optional<std::int64_t> total_bytes(const Type& type) const;
  /// Whether it has both a measured and a predicted size, and they differ.
  [[nodiscard]] bool is_mismatch(const Type& type) const;
  [[nodiscard]] bool empty() const { return live_.empty(); }
  /// The rows that name no type of the report, the most instances first.
  [[nodiscard]] std::span<const CountRow> strangers() const { return strangers_; }

 private:
  const Report* report_;
  std::unordered_map<const Type*, Live> live_;
  std::vector<CountRow> strangers_;
};

/// `total + bytes * count`, held within what JSON's numbers can carry.
std::int64_t add_weighted(std::int64_t total, std::int64_t bytes, std::uint64_t count);

}  // namespace ivarfit::counts
