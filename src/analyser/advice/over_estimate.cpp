#include "advice/over_estimate.h"

#include <algorithm>

#include "layout/rules/objc.h"
#include "layout/system/releases.h"
#include "layout/system/system_classes.h"
#include "sizing/slide.h"

namespace ivarfit::advice {
namespace {

std::uint64_t size_over(const Type& type, std::uint64_t inherited) {
  return type.compiled.instance_size +
         sizing::ivar_slide(type.compiled.instance_start, inherited, largest_slide_alignment(type.fields));
}

std::uint64_t inherited_by(const Type& type, std::uint64_t system_size, const Report& report) {
  const Type* superclass = report.superclass_of(type);
  if (superclass == nullptr || !superclass->resolved.range) return system_size;
  return size_over(*superclass, inherited_by(*superclass, system_size, report));
}

}  // namespace

std::vector<SizeChange> changes_over_estimate(const Type& type, const Type& advised, const Report& report) {
  if (!type.resolved.range) return {};
  const std::optional<SystemClassSize> figures = system_class_size(
      type.resolved.range->system_class, report.target, report.target.os_version.value_or(newest_os_version));
  if (!figures) return {};
  std::vector<SizeChange> changes;
  const auto add = [&](std::uint64_t system_size) {
    const std::uint64_t inherited = inherited_by(type, system_size, report);
    const SizeChange change{size_over(type, inherited), size_over(advised, inherited)};
    if (changes.empty() || changes.back() != change) changes.push_back(change);
  };
  add(figures->size);
  const std::uint64_t below = std::min(figures->plus_or_minus, figures->size - report.target.word_size());
  for (std::uint64_t size = figures->size - below; size <= figures->size + figures->plus_or_minus; ++size)
    add(size);
  return changes;
}

}  // namespace ivarfit::advice
