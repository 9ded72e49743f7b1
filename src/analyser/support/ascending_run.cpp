#include "support/ascending_run.h"

#include <algorithm>
#include <cstdint>

namespace ivarfit {

std::vector<bool> longest_ascending_run(std::span<const std::size_t> values) {
  // For each length, where the run with the smallest last value ends.
  std::vector<std::size_t> tails;
  std::vector<std::size_t> previous(values.size(), SIZE_MAX);
  for (std::size_t index = 0; index < values.size(); ++index) {
    const auto tail =
        std::ranges::lower_bound(tails, values[index], {}, [&](std::size_t at) { return values[at]; });
    if (tail != tails.begin()) previous[index] = *(tail - 1);
    (tail == tails.end() ? tails.emplace_back() : *tail) = index;
  }
  std::vector<bool> in_run(values.size());
  for (std::size_t index = tails.empty() ? SIZE_MAX : tails.back(); index != SIZE_MAX;
       index = previous[index])
    in_run[index] = true;
  return in_run;
}

}  // namespace ivarfit
