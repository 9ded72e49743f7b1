#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/cost.h"
#include "report/selection.h"

// What a set of types adds up to, and what would settle its doubts.
namespace ivarfit::report {

struct Totals {
  std::uint64_t classes = 0;
  std::uint64_t records = 0;
  /// Swift's structs and enums. They have no heap block, so `sized` and `cost` leave them out.
  std::uint64_t swift_values = 0;
  std::uint64_t exact = 0;
  std::uint64_t assumed = 0;
  std::uint64_t unknown = 0;
  /// The types whose size is known, and one instance of each.
  std::uint64_t sized = 0;
  Cost cost;
  /// The types that have only an estimate.
  std::uint64_t estimated = 0;
};

Totals totals_of(const Selection& types, const Report& report);

/// What the live instances add up to.
struct LiveTotals {
  std::uint64_t types = 0;
  std::uint64_t instances = 0;
  std::int64_t bytes = 0;
  /// Of those with a predicted size.
  Cost cost;
  /// Types whose measured size is not the predicted one, and how many of those xzone would explain.
  std::uint64_t mismatches = 0;
  std::uint64_t fit_xzone = 0;
  std::optional<counts::HeapShare> share;
};

LiveTotals live_totals_of(const Selection& types, const Report& report, const counts::Census& census);

struct Remedy {
  std::string action;
  std::uint64_t types = 0;
};

/// The few things to supply that would help most types, best first.
std::vector<Remedy> best_remedies(const Selection& types);

/// The totals as sentences.
std::vector<std::string> describe(const Totals& totals);
std::vector<std::string> describe(const LiveTotals& totals);

/// The classes that the preprocessor left out, in a sentence for each condition.
std::vector<std::string> describe_inactive(const Report& report);

}  // namespace ivarfit::report
