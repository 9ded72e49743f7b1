#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Counts and lists in a sentence.
namespace ivarfit {

/// "1 hole", "2 holes".
std::string count_of(std::uint64_t count, std::string_view one, std::string_view many = {});
inline std::string bytes(std::uint64_t count) { return count_of(count, "byte"); }

/// "a, b and c", or past `most` names "a, b and 4 more".
std::string series_of(std::vector<std::string> names, std::size_t most = SIZE_MAX);

/// "a" for one thing, and "a and 4 more" for five.
std::string first_of_many(std::string_view first, std::size_t count);

/// The known word that `typed` is a slip for, if there is one.
std::optional<std::string> likely_meant(std::string_view typed, std::span<const std::string> known);

}  // namespace ivarfit
