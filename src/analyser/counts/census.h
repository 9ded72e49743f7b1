#pragma once

#include <array>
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
  /// For a Swift value, the places that its buffers have for it.
  std::uint64_t count = 0;
  /// Their mean malloc_size, where it was measured.
  std::optional<double> measured;
  double rounding = 0;
  /// The class_getInstanceSize that a probe measured.
  std::optional<std::uint64_t> instance_size;
  /// In Swift's arrays, sets, dictionaries and boxes of it.
  std::uint64_t storage_bytes = 0;

  /// Whether `malloc_size` is the measured size, as far as the file's rounding can tell.
  [[nodiscard]] bool agrees_with(std::uint64_t malloc_size) const;
};

/// What a type's total rests on.
enum class Basis : std::uint8_t { predicted, measured, estimated, lower_bound };

/// As JSON spells them, in the enumerators' order.
inline constexpr std::array<std::string_view, 4> basis_names{"predicted", "measured", "estimated",
                                                             "lower_bound"};
constexpr std::string_view name_of(Basis basis) { return basis_names.at(static_cast<std::size_t>(basis)); }

struct Total {
  std::int64_t bytes = 0;
  Basis basis = Basis::predicted;
};

/// How much of the heap is in the report's types.
struct HeapShare {
  std::uint64_t heap_bytes = 0;
  std::uint64_t explained_bytes = 0;

  [[nodiscard]] double percent_of(std::uint64_t bytes) const;
};

/// Counts, matched to the types of one report.
class Census {
 public:
  Census(const Counts& counts, const Report& report);

  /// A count of 0 for a type that the file does not name.
  [[nodiscard]] Live of(const Type& type) const;
  /// What all its instances take.
  [[nodiscard]] Total total_of(const Type& type) const;
  /// Whether its measured size is one that we rule out.
  [[nodiscard]] bool is_mismatch(const Type& type) const;
  [[nodiscard]] bool empty() const { return live_.empty(); }
  /// The rows that name no type of the report, the most bytes first, or else the most instances.
  [[nodiscard]] std::span<const CountRow> strangers() const { return strangers_; }
  /// Absent if the file gives no bytes.
  [[nodiscard]] std::optional<HeapShare> share() const { return share_; }

 private:
  void add_instances(const Type& type, const CountRow& row);
  void rank_strangers();

  const Report* report_;
  std::unordered_map<const Type*, Live> live_;
  std::vector<CountRow> strangers_;
  std::optional<HeapShare> share_;
};

/// `total + bytes * count`, held within what JSON's numbers can carry.
std::int64_t add_weighted(std::int64_t total, std::int64_t bytes, std::uint64_t count);

}  // namespace ivarfit::counts
