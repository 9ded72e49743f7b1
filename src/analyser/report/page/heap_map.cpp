#include <algorithm>
#include <map>

#include "report/modules.h"
#include "report/page/entries.h"
#include "report/page/overview.h"
#include "report/words/heap_words.h"

namespace ivarfit::report {
namespace {

/// Smaller ones could not be seen.
constexpr std::size_t most_tiles = 40;

struct Weighed {
  std::string name;
  counts::Total total;
  std::optional<std::size_t> entry;
};

Page::Tile tile_of(const Weighed& item) {
  return {item.name, rounded_total(item.total), static_cast<std::uint64_t>(item.total.bytes), item.entry};
}

Page::Tile group_of(std::string name, std::vector<Weighed> items) {
  std::ranges::stable_sort(items, std::greater(), [](const Weighed& item) { return item.total.bytes; });
  const std::size_t shown = items.size() > most_tiles + 1 ? most_tiles : items.size();
  Weighed whole{std::move(name)};
  Weighed others{fmt::format("{} more", with_commas(items.size() - shown))};
  std::vector<Page::Tile> tiles;
  for (const Weighed& item : items) {
    whole.total = sum_of_totals(whole.total, item.total);
    if (tiles.size() < shown) {
      tiles.push_back(tile_of(item));
    } else {
      others.total = sum_of_totals(others.total, item.total);
    }
  }
  if (others.total.bytes != 0) tiles.push_back(tile_of(others));
  Page::Tile group = tile_of(whole);
  group.tiles = std::move(tiles);
  return group;
}

Page::Tile unexplained_of(const counts::Census& census, const counts::HeapShare& share) {
  const std::uint64_t unexplained = share.heap_bytes - share.explained_bytes;
  std::uint64_t in_no_row = unexplained;
  std::vector<Weighed> items;
  const auto add = [&items](std::string name, std::uint64_t size) {
    if (size != 0) items.push_back({std::move(name), {counts::add_weighted(0, 1, size)}});
  };
  for (const counts::CountRow& row : census.strangers()) {
    add(row.name, row.bytes.value_or(0));
    in_no_row -= std::min(in_no_row, row.bytes.value_or(0));
  }
  add("(in no row of the counts)", in_no_row);
  Page::Tile rest = group_of("Unexplained", std::move(items));
  rest.value += fmt::format(" · {:.1f}% of the heap", share.percent_of(unexplained));
  return rest;
}

}  // namespace

std::string rounded_total(counts::Total total) {
  const std::string size = rounded_bytes(static_cast<std::uint64_t>(total.bytes));
  if (total.basis == counts::Basis::estimated) return "~" + size;
  return total.basis == counts::Basis::lower_bound ? "≥" + size : size;
}

counts::Total sum_of_totals(counts::Total one, counts::Total other) {
  return {counts::add_weighted(one.bytes, other.bytes, 1), std::max(one.basis, other.basis)};
}

Page::HeapMap heap_map_of(const Selection& types, const counts::Census& census) {
  std::map<std::string, std::vector<Weighed>> modules;
  for (std::size_t index = 0; index < types.size(); ++index) {
    const Type& type = *types[index];
    if (const counts::Total total = census.total_of(type); total.bytes != 0)
      modules[module_title(type.owner.module, type.owner.is_test)].push_back({type.name.str(), total, index});
  }
  Page::HeapMap map{.caption = "The counts give no bytes, so the rest of the heap is not known."};
  for (auto& [name, items] : modules) map.modules.push_back(group_of(name, std::move(items)));
  std::ranges::stable_sort(map.modules, std::greater(), &Page::Tile::bytes);
  if (const std::optional<counts::HeapShare> share = census.share()) {
    constexpr double least_readable_percent = 10;
    map.caption = describe(*share);
    map.rest = unexplained_of(census, *share);
    map.starts_with_rest =
        modules.empty() || share->percent_of(share->explained_bytes) >= least_readable_percent;
  }
  map.rest_rows = rest_of_heap(census);
  if (!map.rest_rows.empty())
    map.rest_rows.emplace(map.rest_rows.begin(), rest_of_heap_header.begin(), rest_of_heap_header.end());
  return map;
}

}  // namespace ivarfit::report
