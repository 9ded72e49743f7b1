#include "report/words/estimate_words.h"

#include "layout/system/releases.h"

namespace ivarfit::report {

std::string size_range_of(const Estimate& estimate) {
  return estimate.plus_or_minus == 0 ? std::to_string(estimate.size)
                                     : fmt::format("{} ± {}", estimate.size, estimate.plus_or_minus);
}

std::string buckets_of(const Estimate& estimate, const Report& report) {
  if (!estimate.spans_buckets()) return std::to_string(estimate.malloc_size);
  const std::uint64_t next =
      sizing::good_size(estimate.least_malloc_size + 1, report.target.size_rule(estimate.allocator));
  return fmt::format("{} {} {}", estimate.least_malloc_size, next == estimate.most_malloc_size ? "or" : "to",
                     estimate.most_malloc_size);
}

std::string system_of_estimates(const Report& report) {
  return fmt::format(
      "{} under {}",
      release_name(report.target.platform, report.target.os_version.value_or(newest_os_version)),
      name_of(allocator_for_estimates(report)));
}

std::vector<std::string> estimate_lines(const Type& type, const Report& report) {
  const std::optional<Estimate> found = estimate_of(type, report);
  if (!found) return {};
  const Estimate& estimate = *found;
  const std::string figures = fmt::format("class_getInstanceSize {} · malloc_size {}",
                                          size_range_of(estimate), buckets_of(estimate, report));
  if (type.resolved.unaligned_size) {
    if (estimate.plus_or_minus == 0) return {};
    return {fmt::format("Over the range of {}'s size: {}.", type.resolved.range->system_class, figures)};
  }
  return {fmt::format("Estimate for {} under {}: {}.", type.resolved.range->release,
                      name_of(estimate.allocator), figures),
          fmt::format("--os-version {0} makes that its total. For the real one, `ivarfit probe` measures {1} "
                      "on a device; or pass --base {1}=BYTES.",
                      estimate.os_version, type.resolved.range->system_class)};
}

}  // namespace ivarfit::report
