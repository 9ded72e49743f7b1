#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ivarfit {

/// Marks the members of a longest ascending subsequence of `values`, which must all differ. Of things that
/// changed their order, those are the ones that stayed.
std::vector<bool> longest_ascending_run(std::span<const std::size_t> values);

}  // namespace ivarfit
