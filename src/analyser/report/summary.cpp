#include "report/summary.h"

#include <algorithm>
#include <map>
#include <set>

#include "layout/system/releases.h"
#include "report/words/heap_words.h"
#include "report/words/type_words.h"

namespace ivarfit::report {

Totals totals_of(const Selection& types, const Report& report) {
  Totals totals;
  for (const Type* type : types) {
    std::uint64_t& values = type->is_swift_value() ? totals.swift_values : totals.records;
    ++(type->is_class() ? totals.classes : values);
    switch (type->certainty()) {
      case Certainty::exact: ++totals.exact; break;
      case Certainty::assumed: ++totals.assumed; break;
      case Certainty::unknown: ++totals.unknown; break;
    }
    if (type->is_swift_value()) continue;
    if (const std::optional<Cost> cost = cost_of(*type, report)) {
      ++totals.sized;
      totals.cost.add(*cost);
    } else if (type->resolved.range) {
      ++totals.estimated;
    }
  }
  return totals;
}

LiveTotals live_totals_of(const Selection& types, const Report& report, const counts::Census& census) {
  LiveTotals totals{.share = census.share()};
  for (const Type* type : types) {
    const counts::Live live = census.of(*type);
    if (live.count == 0) continue;
    ++totals.types;
    totals.instances += live.count;
    totals.bytes = counts::add_weighted(totals.bytes, census.total_of(*type).bytes, 1);
    const std::optional<Cost> cost = cost_of(*type, report);
    if (!cost || type->is_swift_value()) continue;
    totals.cost.add(*cost, live.count);
    if (!census.is_mismatch(*type)) continue;
    ++totals.mismatches;
    if (live.agrees_with(other_size_under_xzone(*cost, report).value_or(0))) ++totals.fit_xzone;
  }
  return totals;
}

std::vector<Remedy> best_remedies(const Selection& types) {
  std::map<std::string, std::uint64_t> counts;
  for (const Type* type : types) {
    std::set<std::string> own;
    for (const Doubt& doubt : type->all_doubts()) {
      if (!doubt.remedy.empty()) own.insert(doubt.remedy);
    }
    if (!type->resolved.unknown_base.empty() && type->certainty() != Certainty::unknown) {
      own.insert(type->resolved.range
                     ? fmt::format("pass --os-version {} to turn estimates into totals", newest_os_version)
                     : remedy_for_base(type->resolved.unknown_base));
    }
    for (const std::string& action : own) ++counts[action];
  }
  std::vector<Remedy> remedies;
  remedies.reserve(counts.size());
  for (const auto& [action, count] : counts) remedies.push_back({action, count});
  std::ranges::stable_sort(remedies, std::greater(), &Remedy::types);
  remedies.resize(std::min<std::size_t>(remedies.size(), 6));
  return remedies;
}

std::vector<std::string> describe(const Totals& totals) {
  std::vector<std::string> kinds{count_of(totals.classes, "class", "classes")};
  if (totals.swift_values != 0)
    kinds.push_back(count_of(totals.swift_values, "Swift struct or enum", "Swift structs and enums"));
  if (totals.swift_values == 0 || totals.records != 0) kinds.push_back(count_of(totals.records, "record"));
  std::vector<std::string> lines{fmt::format("{}: {} exact, {} assumed, {} unknown.", series_of(kinds),
                                             totals.exact, totals.assumed, totals.unknown)};
  if (totals.sized != 0) {
    const Cost& cost = totals.cost;
    lines.push_back(fmt::format("One of each of the {} with a known {}: {} = {} ({:.1f}% waste).",
                                totals.sized, totals.swift_values == 0 ? "size" : "malloc_size",
                                bytes(cost.malloc_size), parts_of(cost), cost.waste_percent()));
  }
  return lines;
}

std::vector<std::string> describe(const LiveTotals& totals) {
  std::vector<std::string> lines{
      fmt::format("Live: {} of {}, in {}, of which {} are holes, tail padding and slack.",
                  count_of(totals.instances, "instance"), count_of(totals.types, "type"),
                  bytes(static_cast<std::uint64_t>(totals.bytes)), totals.cost.waste())};
  if (totals.share) lines.push_back(describe(*totals.share));
  if (totals.mismatches == 0) return lines;
  lines.push_back(fmt::format(
      "Mismatch: the measured size is not the predicted one for {}. {}", count_of(totals.mismatches, "type"),
      totals.fit_xzone == totals.mismatches ? "The measurements fit xzone: pass --allocator xzone."
                                            : "The counts may be from another version, architecture or "
                                              "allocator, or the objects may have extra bytes."));
  return lines;
}

std::vector<std::string> describe_inactive(const Report& report) {
  constexpr std::size_t most_names = 6;
  std::map<std::string_view, std::vector<std::string>> by_condition;
  for (const InactiveClass& inactive : report.inactive)
    by_condition[inactive.condition].push_back(inactive.name.str());
  std::vector<std::string> lines;
  lines.reserve(by_condition.size());
  for (const auto& [condition, names] : by_condition)
    lines.push_back(fmt::format("Left out by `{}`: {}.", condition, series_of(names, most_names)));
  return lines;
}

}  // namespace ivarfit::report
