#include "report/words/heap_words.h"

#include "support/wording.h"

namespace ivarfit::report {

std::string rounded_bytes(std::uint64_t count) {
  if (count < 10'000) return bytes(count);
  auto amount = static_cast<double>(count) / 1000;
  std::size_t unit = 0;
  constexpr std::array units{"KB", "MB", "GB", "TB"};
  for (; amount >= 999.5 && unit + 1 < units.size(); ++unit) amount /= 1000;
  return fmt::format("{:.{}f} {}", amount, amount < 9.995 ? 2 : amount < 99.95 ? 1 : 0, units.at(unit));
}

std::string marked_total(counts::Total total) {
  if (total.basis == counts::Basis::estimated) return fmt::format("~{}", total.bytes);
  return fmt::format("{}{}", total.basis == counts::Basis::lower_bound ? "≥" : "", total.bytes);
}

std::string describe(const counts::HeapShare& share) {
  const double percent = share.percent_of(share.explained_bytes);
  return fmt::format("The input's types explain {} of the heap: {} of {}.",
                     percent > 0 && percent < 0.1 ? "under 0.1%" : fmt::format("{:.1f}%", percent),
                     rounded_bytes(share.explained_bytes), rounded_bytes(share.heap_bytes));
}

std::vector<std::vector<std::string>> rest_of_heap(const counts::Census& census) {
  constexpr std::size_t most_rows = 12;
  const std::span<const counts::CountRow> all = census.strangers();
  std::vector<std::vector<std::string>> rows;
  const auto add = [&](const counts::CountRow& row) {
    const bool weighed = row.bytes && census.share();
    rows.push_back({weighed ? rounded_bytes(*row.bytes) : "?",
                    weighed ? fmt::format("{:.1f}%", census.share()->percent_of(*row.bytes)) : "",
                    std::to_string(row.count), row.name, row.binary});
  };
  const std::size_t shown = all.size() > most_rows + 1 ? most_rows : all.size();
  for (const counts::CountRow& row : all.first(shown)) add(row);
  if (shown == all.size()) return rows;
  counts::CountRow others{.name = fmt::format("({} more)", all.size() - shown), .bytes = 0};
  for (const counts::CountRow& row : all.subspan(shown)) {
    others.count += row.count;
    *others.bytes += row.bytes.value_or(0);
  }
  add(others);
  return rows;
}

}  // namespace ivarfit::report
