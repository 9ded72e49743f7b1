#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "layout/model.h"

// Which types a view shows, and in what order.
namespace ivarfit::report {

using Selection = std::vector<const Type*>;

enum class SortKey : std::uint8_t { input, size, waste, name };

/// The listed types that match any glob; all of them if there is none.
/// Throws if a glob matches nothing, and names what is near.
Selection select_types(const Report& report, std::span<const std::string> globs = {});

/// Largest first, but for names. Types of unknown size come last.
void sort_types(Selection& types, SortKey key, const Report& report);

}  // namespace ivarfit::report
