#include "report/selection.h"

#include <fmt/ranges.h>
#include <llvm/Support/Error.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "layout/cost.h"
#include "layout/estimate.h"
#include "project/policy.h"
#include "support/error.h"

namespace ivarfit::report {
namespace {

/// "Options" for "Sentry.Options" and "sentry::Options".
llvm::StringRef unqualified(llvm::StringRef name) {
  return name.substr(name.take_until([](char c) { return c == '<'; }).find_last_of(".:") + 1);
}

[[noreturn]] void refuse_glob(llvm::StringRef glob, const Report& report) {
  for (const InactiveClass& inactive : report.inactive) {
    if (glob == llvm::StringRef(inactive.name)) {
      throw Error("{} is left out by `{}` at {}:{}; pass the -D or --platform that turns it on",
                  inactive.name, inactive.condition, inactive.location.file, inactive.location.line);
    }
  }
  const llvm::StringRef wanted = glob.trim('*');
  const auto tolerance = static_cast<unsigned>(std::max<std::size_t>(2, wanted.size() / 3));
  std::set<std::pair<unsigned, std::string_view>> near;
  for (const Type& type : report.types) {
    const unsigned distance = unqualified(type.name).edit_distance_insensitive(wanted, true, tolerance);
    if (type.listed && (distance <= tolerance || llvm::StringRef(type.name).contains_insensitive(wanted))) {
      near.emplace(distance, type.name);
    }
  }
  std::vector<std::string_view> names;
  for (const auto& [distance, name] : near) {
    if (names.size() < 4) names.push_back(name);
  }
  if (names.empty()) throw Error("no type matches '{}'; `ivarfit list` names them all", glob.str());
  throw Error("no type matches '{}'; did you mean {}?", glob.str(), fmt::join(names, ", "));
}

/// By its name without its module or namespace, or by a Swift type's with the types around it.
bool matches_in_part(const NamePattern& pattern, const Type& type) {
  const llvm::StringRef swift_name = type.swift.name;
  return pattern.matches_name(unqualified(type.name)) || pattern.matches_name(unqualified(swift_name)) ||
         pattern.matches_name(swift_name.split('.').second);
}

/// Returns whether there were any.
bool mark_matches(const std::string& glob, const Report& report, std::vector<bool>& chosen) {
  const NamePattern pattern(glob);
  // A name without its module or namespace counts only where no full name matches.
  for (const bool qualified : {true, false}) {
    bool found = false;
    for (std::size_t index = 0; index < report.types.size(); ++index) {
      const Type& type = report.types[index];
      const bool match = qualified ? pattern.matches(type) || type.swift.requested_as == glob
                                   : matches_in_part(pattern, type);
      if (type.listed && match) chosen[index] = found = true;
    }
    if (found) return true;
  }
  return false;
}

}  // namespace

Selection select_types(const Report& report, std::span<const std::string> globs) {
  std::vector<bool> chosen(report.types.size(), globs.empty());
  for (const std::string& glob : globs) {
    if (!mark_matches(glob, report, chosen)) refuse_glob(glob, report);
  }
  Selection types;
  for (std::size_t index = 0; index < report.types.size(); ++index) {
    if (chosen[index] && report.types[index].listed) types.push_back(&report.types[index]);
  }
  return types;
}

bool matches_any(const Report& report, const std::string& glob) {
  std::vector<bool> chosen(report.types.size());
  return mark_matches(glob, report, chosen);
}

void sort_types(Selection& types, SortKey key, const Report& report, const counts::Census* census,
                Estimated estimated) {
  if (key == SortKey::input) return;
  if ((key == SortKey::total || key == SortKey::count) && census == nullptr)
    throw Error("sorting by total or count needs --counts");
  using Weight = std::tuple<std::int64_t, bool, std::uint64_t, std::uint64_t>;
  const auto live_weight = [&](const Type& type, std::uint64_t waste) -> std::int64_t {
    if (census == nullptr || key == SortKey::size) return 0;
    if (key == SortKey::total) return census->total_of(type).bytes;
    return counts::add_weighted(0, key == SortKey::count ? 1 : static_cast<std::int64_t>(waste),
                                census->of(type).count);
  };
  const auto weigh = [&](const Type& type) -> Weight {
    if (key == SortKey::name) return {};
    const std::optional<Cost> cost = cost_of(type, report);
    const std::int64_t live = live_weight(type, cost ? cost->waste() : 0);
    if (!cost && estimated == Estimated::by_estimate && key != SortKey::waste) {
      if (const std::optional<Estimate> estimate = estimate_of(type, report))
        return {live, true, estimate->malloc_size, estimate->size};
    }
    if (!cost) return {live, false, type.certainty() != Certainty::unknown, type.resolved.bytes_over_base};
    if (key == SortKey::waste) return {live, true, cost->waste(), cost->malloc_size};
    return {live, true, cost->malloc_size, cost->size};
  };
  std::vector<std::pair<Weight, const Type*>> weighed;
  weighed.reserve(types.size());
  for (const Type* type : types) weighed.emplace_back(weigh(*type), type);
  std::ranges::stable_sort(weighed, [](const auto& one, const auto& other) {
    if (one.first != other.first) return one.first > other.first;
    return one.second->name.compare(other.second->name) < 0;
  });
  std::ranges::transform(weighed, types.begin(), [](const auto& entry) { return entry.second; });
}

}  // namespace ivarfit::report
