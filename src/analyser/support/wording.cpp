#include "support/wording.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace ivarfit {

std::string count_of(std::uint64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

std::string series_of(std::vector<std::string> names, std::size_t most) {
  if (names.size() > most) {
    names[most - 1] = fmt::format("{} more", names.size() - most + 1);
    names.resize(most);
  }
  if (names.size() < 2) return names.empty() ? "" : names.front();
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string first_of_many(std::string_view first, std::size_t count) {
  return count > 1 ? fmt::format("{} and {} more", first, count - 1) : std::string(first);
}

std::optional<std::string> likely_meant(std::string_view typed, std::span<const std::string> known) {
  const auto distance = [typed](const std::string& word) {
    return llvm::StringRef(typed).edit_distance(word);
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  return nearest != known.end() && distance(*nearest) <= 2 ? std::optional(*nearest) : std::nullopt;
}

}  // namespace ivarfit
