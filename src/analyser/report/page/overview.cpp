#include "report/page/overview.h"

#include <algorithm>

#include "report/modules.h"
#include "report/page/entries.h"
#include "report/words/estimate_words.h"
#include "report/words/heap_words.h"
#include "support/wording.h"

namespace ivarfit::report {
namespace {

Page::Bar bar_up_to(std::uint64_t whole, const Cost& cost) {
  return {.cost = cost, .unsplit = whole - std::min(whole, cost.malloc_size)};
}

Page::Chart chart_of_modules(const Selection& types, const Report& report, const counts::Census* census) {
  Page::Chart chart{"By module"};
  for (const ModuleTotals& module : totals_by_module(types, report, census)) {
    const std::uint64_t whole =
        census != nullptr ? static_cast<std::uint64_t>(module.live.bytes) : module.bytes;
    Page::Bar& bar =
        chart.bars.emplace_back(bar_up_to(whole, census != nullptr ? module.live.cost : module.totals.cost));
    bar.label = module_title(module.name, module.is_test);
    bar.value = (module.totals.estimated != 0 ? "~" : "") + rounded_bytes(whole);
  }
  return chart;
}

/// A C record may never be allocated, so it is ranked only if it was counted or there is nothing else.
Page::Chart chart_of_waste(const Page& page, const Selection& types, const counts::Census* census) {
  constexpr std::size_t shown = 5;
  const auto is_ranked = [](const Type* type) {
    return (type->is_class() || type->is_swift_value()) && !type->owner.is_test;
  };
  const bool ranks_all = census != nullptr || std::ranges::none_of(types, is_ranked);
  std::vector<Page::Bar> bars;
  for (std::size_t index = 0; index < types.size(); ++index) {
    if (!ranks_all && !is_ranked(types[index])) continue;
    Cost cost;
    cost.add(page.entries[index].cost.value_or(Cost{}),
             census != nullptr ? census->of(*types[index]).count : 1);
    if (cost.waste() != 0) bars.push_back({.cost = cost, .entry = index});
  }
  std::ranges::stable_sort(bars, std::greater(), [](const Page::Bar& bar) { return bar.cost.waste(); });
  bars.resize(std::min(bars.size(), shown));
  for (Page::Bar& bar : bars) {
    bar.value = rounded_bytes(bar.cost.waste());
    bar.cost.inherited = bar.cost.fields = 0;
  }
  const bool left_records_out = !ranks_all && std::ranges::any_of(types, [](const Type* type) {
    return !type->is_class() && !type->is_swift_value();
  });
  return {left_records_out ? "Most waste (C records aside)" : "Most waste", std::move(bars)};
}

void add_one_of_each(Page& page, const Totals& totals) {
  page.figures.push_back(
      {rounded_bytes(totals.cost.malloc_size),
       fmt::format("for one of each of the {} with a known malloc_size", with_commas(totals.sized))});
  page.figures.push_back({fmt::format("{:.1f}%", totals.cost.waste_percent()), "holes, padding and slack"});
  page.whole = {"Where the bytes go (one of each)", {{.cost = totals.cost}}};
}

void add_live_instances(Page& page, const Selection& types, const Report& report,
                        const counts::Census& census) {
  const LiveTotals live = live_totals_of(types, report, census);
  counts::Total total;
  for (const Type* type : types) total = sum_of_totals(total, census.total_of(*type));
  const Page::Bar bar = bar_up_to(static_cast<std::uint64_t>(total.bytes), live.cost);
  page.figures.push_back({rounded_total(total), "for live instances"});
  page.figures.push_back({rounded_bytes(live.cost.waste()), "holes, padding and slack"});
  page.whole = {"Where the bytes go (live instances)", {bar}};
  page.heap = heap_map_of(types, census);
  std::ranges::move(describe(live), std::back_inserter(page.footnotes));
  if (bar.unsplit == 0) return;
  page.footnotes.push_back(
      fmt::format("{} of the live bytes are not split into fields and waste: they are in Swift's "
                  "collections, or in classes "
                  "whose size is measured, estimated (~) or a lower bound (≥).",
                  rounded_bytes(bar.unsplit)));
}

}  // namespace

void add_overview(Page& page, const Selection& types, const Report& report, const advice::Advice& advice,
                  const counts::Census* census, bool by_module) {
  const Totals totals = totals_of(types, report);
  page.footnotes = describe(totals);
  page.figures = {
      {with_commas(types.size()),
       fmt::format("{}: {} exact, {} assumed, {} unknown", types.size() == 1 ? "type" : "types",
                   with_commas(totals.exact), with_commas(totals.assumed), with_commas(totals.unknown))}};
  if (census != nullptr) {
    add_live_instances(page, types, report, *census);
  } else {
    add_one_of_each(page, totals);
  }
  page.figures.push_back({rounded_bytes(static_cast<std::uint64_t>(total_saving(advice, report, census))),
                          fmt::format("to save, by changing {}", count_of(advice.types.size(), "type"))});
  page.notable = by_module ? chart_of_modules(types, report, census) : chart_of_waste(page, types, census);

  if (totals.estimated != 0) {
    page.footnotes.push_back(fmt::format("~ marks an estimate for {}: {} under a system class.",
                                         system_of_estimates(report),
                                         count_of(totals.estimated, "class is", "classes are")));
  }
  std::ranges::move(describe_builds(report), std::back_inserter(page.footnotes));
  for (const Remedy& remedy : best_remedies(types))
    page.footnotes.push_back(fmt::format("To settle {}, {}.", count_of(remedy.types, "type"), remedy.action));
}

}  // namespace ivarfit::report
