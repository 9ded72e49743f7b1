#pragma once

#include <string>
#include <vector>

#include "layout/estimate.h"

// An estimate in words, shared by every format.
namespace ivarfit::report {

/// "448 ± 8".
std::string size_range_of(const Estimate& estimate);

/// "448", "448 or 512", or "2560 to 3584" where there are buckets in between.
std::string buckets_of(const Estimate& estimate, const Report& report);

/// "iOS 26 under xzone".
std::string system_of_estimates(const Report& report);

/// The estimate or the range, and how to get the real figure. Empty for a type that has neither.
std::vector<std::string> estimate_lines(const Type& type, const Report& report);

}  // namespace ivarfit::report
