#pragma once

#include <cstdint>
#include <vector>

#include "counts/matching.h"

// The buffers of Swift's arrays, sets, dictionaries and boxes. Values live in these, and have no rows of
// their own.
namespace ivarfit::counts {

struct StorageShare {
  const Type* element = nullptr;
  std::uint64_t bytes = 0;
  /// How many elements the buffers have room for. A row does not say how many of those places are in use.
  std::uint64_t places = 0;
};

/// Empty unless the row is such a buffer, and holds a type of the report.
std::vector<StorageShare> share_storage(const CountRow& row, const RowMatcher& matcher);

}  // namespace ivarfit::counts
