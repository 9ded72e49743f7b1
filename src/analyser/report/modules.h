#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "report/summary.h"

// What each framework, target or package adds up to.
namespace ivarfit::report {

struct ModuleTotals {
  /// Empty for the types that are in none.
  Atom name;
  bool is_test = false;
  Totals totals;
  /// One of each type that has a size or an estimate.
  std::uint64_t bytes = 0;
  const Type* largest = nullptr;
  LiveTotals live;

  [[nodiscard]] std::uint64_t types() const { return totals.exact + totals.assumed + totals.unknown; }
};

/// From the most bytes, which with a census are the live ones. Test modules come last.
std::vector<ModuleTotals> totals_by_module(const Selection& types, const Report& report,
                                           const counts::Census* census);

/// As JSON and CSV name them.
std::vector<std::pair<std::string_view, std::uint64_t>> figures_of(const ModuleTotals& module,
                                                                   bool with_counts);

/// "Kit", "KitTests (tests)" or "(no module)".
std::string module_title(std::string_view name, bool is_test);

/// Which settings were used, in a sentence for each configuration.
std::vector<std::string> describe_builds(const Report& report);

}  // namespace ivarfit::report
