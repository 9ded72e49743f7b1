#include "report/modules.h"

#include <fmt/core.h>
#include <llvm/ADT/MapVector.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "layout/estimate.h"
#include "support/wording.h"

namespace ivarfit::report {
namespace {

std::uint64_t likely_bytes(const Type& type, const Report& report) {
  if (const std::optional<Cost> cost = cost_of(type, report)) return cost->malloc_size;
  return estimate_of(type, report).value_or(Estimate{}).malloc_size;
}

}  // namespace

std::vector<ModuleTotals> totals_by_module(const Selection& types, const Report& report,
                                           const counts::Census* census) {
  std::map<std::pair<std::string_view, bool>, Selection> groups;
  for (const Type* type : types) groups[{type->owner.module, type->owner.is_test}].push_back(type);
  std::vector<ModuleTotals> modules;
  for (const auto& [key, members] : groups) {
    ModuleTotals& module =
        modules.emplace_back(ModuleTotals{key.first, key.second, totals_of(members, report)});
    if (census != nullptr) module.live = live_totals_of(members, report, *census);
    std::uint64_t most = 0;
    for (const Type* type : members) {
      const std::uint64_t size = likely_bytes(*type, report);
      module.bytes += size;
      if (size > most) std::tie(most, module.largest) = std::pair(size, type);
    }
  }
  std::ranges::stable_sort(modules, std::greater(), [](const ModuleTotals& module) {
    return std::tuple(!module.is_test, module.live.bytes, module.bytes);
  });
  return modules;
}

std::vector<std::pair<std::string_view, std::uint64_t>> figures_of(const ModuleTotals& module,
                                                                   bool with_counts) {
  const Totals& totals = module.totals;
  std::vector<std::pair<std::string_view, std::uint64_t>> figures{
      {"types", module.types()},   {"exact", totals.exact},       {"assumed", totals.assumed},
      {"unknown", totals.unknown}, {"sized", totals.sized},       {"estimated", totals.estimated},
      {"bytes", module.bytes},     {"waste", totals.cost.waste()}};
  if (with_counts)
    figures.insert(figures.end(), {{"count", module.live.instances}, {"total_bytes", module.live.bytes}});
  return figures;
}

std::string module_title(std::string_view name, bool is_test) {
  return fmt::format("{}{}", name.empty() ? "(no module)" : name, is_test ? " (tests)" : "");
}

std::vector<std::string> describe_builds(const Report& report) {
  constexpr std::size_t most_names = 3;
  constexpr std::size_t most_projects = 1;
  using Projects = llvm::MapVector<llvm::StringRef, std::vector<std::string>>;
  llvm::MapVector<llvm::StringRef, Projects> configurations;
  for (const UsedTarget& target : report.builds) {
    std::vector<std::string>& names = configurations[target.configuration][target.project];
    if (std::ranges::count(names, target.name) == 0) names.push_back(target.name);
  }
  std::vector<std::string> lines;
  for (const auto& [configuration, projects] : configurations) {
    std::vector<std::string> parts;
    for (const auto& [project, names] : projects)
      parts.push_back(fmt::format("{} ({})", project.str(), series_of(names, most_names)));
    if (const std::size_t count = parts.size(); count > most_projects + 1) {
      parts.resize(most_projects);
      parts.push_back(fmt::format("{} more projects", count - most_projects));
    }
    lines.push_back(
        fmt::format("Read with the {} settings of {}.", configuration.str(), series_of(std::move(parts))));
  }
  return lines;
}

}  // namespace ivarfit::report
