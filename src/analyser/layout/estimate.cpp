#include "layout/estimate.h"

#include <algorithm>

#include "layout/system/releases.h"
#include "sizing/instance_size.h"

namespace ivarfit {

sizing::Allocator allocator_for_estimates(const Report& report) {
  return report.allocator_was_chosen ? report.allocator : allocator_of(report.target, {newest_os_version});
}

std::optional<sizing::Allocator> rival_allocator(const Report& report) {
  const sizing::Allocator newest = allocator_for_estimates(report);
  return newest != report.allocator ? std::optional(newest) : std::nullopt;
}

std::optional<Estimate> estimate_of(const Type& type, const Report& report) {
  if (!type.resolved.range) return std::nullopt;
  const SizeRange& range = *type.resolved.range;
  const std::uint32_t word = report.target.word_size();
  const sizing::Allocator allocator = allocator_for_estimates(report);
  const auto size = [word](std::uint64_t unaligned) { return sizing::instance_size(unaligned, word); };
  const auto bucket = [&](std::uint64_t unaligned) {
    return sizing::good_size(sizing::alloc_request(unaligned, word).bytes,
                             report.target.size_rule(allocator));
  };
  return Estimate{report.target.os_version.value_or(newest_os_version),
                  allocator,
                  size(range.likely),
                  std::max(size(range.most) - size(range.likely), size(range.likely) - size(range.least)),
                  bucket(range.likely),
                  bucket(range.least),
                  bucket(range.most)};
}

}  // namespace ivarfit
