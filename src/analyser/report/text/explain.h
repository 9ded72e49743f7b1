#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/model.h"

namespace ivarfit::report {

struct Step {
  std::string subject;
  std::string reasoning;
};

/// Each step from the declaration to the bucket, with its arithmetic.
std::vector<Step> explain(const Type& type, const Report& report);

/// "17 rounds up to a multiple of 8: 24".
std::string rounding(std::uint64_t value, std::uint64_t multiple);

/// How malloc rounds one request.
std::string explain_bucket(std::uint64_t request, const sizing::SizeRule& rule);

}  // namespace ivarfit::report
