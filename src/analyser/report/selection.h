#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "counts/census.h"
#include "model/model.h"

// Which types a view shows, and in what order.
namespace ivarfit::report {

using Selection = std::vector<const Type*>;

enum class SortKey : std::uint8_t { input, size, waste, name, total, count };

/// The listed types that match any glob; all of them if there is none.
/// Throws if a glob matches nothing, and names what is near.
Selection select_types(const Report& report, std::span<const std::string> globs = {});

/// Whether select_types() would find anything for `glob`.
bool matches_any(const Report& report, const std::string& glob);

/// Where a class under a system class goes. Scripts rely on finding those with no total at the end.
enum class Estimated : std::uint8_t { last, by_estimate };

/// Largest first, but for names. Types of unknown size come last. `total` and `count` need a census; with
/// one, `waste` is that of all live instances.
void sort_types(Selection& types, SortKey key, const Report& report, const counts::Census* census = nullptr,
                Estimated estimated = Estimated::last);

}  // namespace ivarfit::report
